package dvdw.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.LoadSettings;
import dvdw.load.Loader;
import dvdw.server.TestPostgres;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import dvdw.warehouse.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Executes docs/extending.md in a temporary directory whose classes and resources shadow the project's. */
class WalkThroughTest {
    private static final String MIGRATION_DIRECTORY = "warehouse-schema/src/main/resources/db/migration";

    @TempDir
    private Path checkout;

    @Test
    void dimensionAndFactAreAddedWithoutEngineChanges() throws Exception {
        List<Page.Block> blocks = Page.of("docs/extending.md").parseBlocks();
        String databaseUrl = TestPostgres.createDatabase();
        FileUtils.copyDirectory(
                Page.PROJECT_ROOT.resolve("sample-data").toFile(),
                checkout.resolve("sample-data").toFile());

        for (Page.Block block : blocks) {
            if (block.path().isPresent()) {
                writeFile(block.path().get(), block);
            } else if (block.language().equals("sh")) {
                buildOnce();
                runJava(Stream.concat(
                        Stream.of(LoadCommands.class.getName(), databaseUrl),
                        block.text().lines()));
            } else {
                try (Connection connection = DriverManager.getConnection(databaseUrl)) {
                    block.executeAndVerify(connection);
                }
            }
        }

        assertThat(blocks).filteredOn(block -> !block.table().isEmpty()).hasSize(2);
        assertThat(blocks.stream().flatMap(block -> block.path().stream()).filter(path -> path.endsWith(".java")))
                .map(path -> Path.of(path).getFileName().toString())
                .containsExactly("SourceTables.java", "RentalStar.java");
    }

    private void writeFile(String path, Page.Block block) throws IOException {
        String text = block.language().equals("diff")
                ? applyDiff(Files.readString(Page.PROJECT_ROOT.resolve(path)), block.text())
                : block.text();
        FileUtils.write(checkout.resolve(path).toFile(), text, StandardCharsets.UTF_8);
    }

    private static String applyDiff(String source, String diff) {
        String text = source;
        for (String hunk : diff.split("@@\n")) {
            assertThat(text).as("The file that docs/extending.md changes").containsOnlyOnce(removeDiffLines("+", hunk));
            text = text.replace(removeDiffLines("+", hunk), removeDiffLines("-", hunk));
        }
        return text;
    }

    private static String removeDiffLines(String prefix, String hunk) {
        return hunk.lines()
                .filter(line -> !line.startsWith(prefix))
                .map(line -> line.substring(Math.min(1, line.length())) + "\n")
                .collect(joining());
    }

    /** Mirrors the launcher's build: generates the jOOQ classes from all migrations, then compiles. */
    private void buildOnce() throws Exception {
        if (Files.exists(checkout.resolve("classes"))) {
            return;
        }
        for (Path root : List.of(Page.PROJECT_ROOT, checkout)) {
            FileUtils.copyDirectory(
                    root.resolve(MIGRATION_DIRECTORY).toFile(),
                    checkout.resolve("migrations").toFile());
        }
        Path generator = Page.PROJECT_ROOT.resolve("warehouse-schema/src/codegen/java/GenerateClasses.java");
        runJava(Stream.of(
                generator.toString(), "migrations", checkout.resolve("jooq").toString()));

        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-cp",
                buildClassPath(),
                "-d",
                checkout.resolve("classes").toString()));
        FileUtils.listFiles(checkout.toFile(), new String[] {"java"}, true)
                .forEach(file -> arguments.add(file.toString()));
        var compilerOutput = new ByteArrayOutputStream();
        int exitCode =
                ToolProvider.getSystemJavaCompiler().run(null, null, compilerOutput, arguments.toArray(String[]::new));
        assertThat(exitCode).as(compilerOutput.toString(StandardCharsets.UTF_8)).isZero();
    }

    private void runJava(Stream<String> arguments) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var builder = new ProcessBuilder(Stream.concat(Stream.of(java, "-XX:TieredStopAtLevel=1"), arguments)
                .toList());
        builder.environment().put("CLASSPATH", buildClassPath());
        Process process =
                builder.directory(checkout.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private String buildClassPath() {
        return Stream.of("classes", "warehouse-schema/src/main/resources", "etl-pipelines/src/main/resources")
                        .map(directory -> checkout.resolve(directory) + File.pathSeparator)
                        .collect(joining())
                + System.getProperty("java.class.path");
    }

    /** Runs loads without the CLI. The arguments are a JDBC URL, then one "./dvdw load ..." command line each. */
    static final class LoadCommands {
        public static void main(String[] arguments) {
            try (Warehouse warehouse = Warehouse.at(arguments[0])) {
                LoadSettings settings = LoadSettings.DEFAULT;
                var loader = new Loader(warehouse, RentalStar.MODEL, settings, Clock.systemUTC(), LoadListener.SILENT);
                for (String line : List.of(arguments).subList(1, arguments.length)) {
                    var request = LoadRequest.of(List.of(SourceSettings.ofLocation(
                            line.split(" ")[2], RentalStar.MODEL.sourceTables(), settings.zone())));
                    loader.load(line.endsWith("--append") ? request.appending() : request);
                }
            }
        }
    }
}
