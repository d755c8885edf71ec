import dvdw.server.EmbeddedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DriverManager;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.flywaydb.core.Flyway;
import org.jooq.codegen.GenerationTool;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.ForcedType;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.SchemaMappingType;
import org.jooq.meta.jaxb.Target;

/** Run by the build: migrates a temporary server and generates jOOQ classes from it. */
public final class GenerateClasses {
    public static void main(String[] arguments) throws Exception {
        Path migrations = Path.of(arguments[0]);
        Path target = Path.of(arguments[1]);
        Path markerFile = target.resolveSibling("jooq.done");
        if (Files.exists(markerFile)
                && findLatestModification(migrations).compareTo(Files.getLastModifiedTime(markerFile)) < 0) {
            return;
        }
        Path directory = Files.createTempDirectory("dvdw-codegen");
        try (var server = EmbeddedServer.open(directory)) {
            String url = server.ensureDatabase("codegen");
            Flyway.configure()
                    .dataSource(url, null, null)
                    .schemas("etl")
                    .locations("filesystem:" + migrations)
                    .load()
                    .migrate();
            try (var connection = DriverManager.getConnection(url)) {
                var tool = new GenerationTool();
                tool.setConnection(connection);
                tool.run(new Configuration().withGenerator(createGenerator(target)));
            }
        } finally {
            PathUtils.deleteDirectory(directory);
        }
        Files.writeString(markerFile, "");
    }

    private static Generator createGenerator(Path target) {
        return new Generator()
                .withDatabase(new Database()
                        .withSchemata(Stream.of("etl", "dw")
                                .map(schema -> new SchemaMappingType().withInputSchema(schema))
                                .toList())
                        .withExcludes("flyway_schema_history")
                        .withIncludeRoutines(false)
                        .withIncludeIndexes(false)
                        .withIncludeForeignKeys(false)
                        .withIncludeCheckConstraints(false)
                        .withForcedTypes(new ForcedType()
                                .withName("INSTANT")
                                .withIncludeTypes("timestamptz|timestamp\\ with\\ time\\ zone")))
                .withTarget(new Target().withPackageName("dvdw.schema").withDirectory(target.toString()));
    }

    private static FileTime findLatestModification(Path directory) throws Exception {
        try (Stream<Path> files = Files.walk(directory)) {
            return FileTime.fromMillis(
                    files.mapToLong(file -> file.toFile().lastModified()).max().orElseThrow());
        }
    }
}
