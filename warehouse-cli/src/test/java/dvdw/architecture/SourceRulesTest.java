package dvdw.architecture;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Rules on source files, which ArchUnit cannot see in bytecode. */
class SourceRulesTest {
    private static final Path PROJECT = Path.of("..");
    private static final Path COMMAND_LINE = PROJECT.resolve("warehouse-cli");
    private static final Pattern OPTION_DECLARATION = Pattern.compile("names = \\{?\"(--[a-z-]+)\"");

    @Test
    void topLevelTypeNamesAreUniqueWithinAModule() throws IOException {
        for (Path module : listModules()) {
            assertThat(listJavaFiles(module.resolve("src")))
                    .as(module.toString())
                    .map(file -> file.getFileName().toString())
                    .filteredOn(name -> !name.equals("package-info.java"))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void noOtherModuleContainsACommandLineOption() throws IOException {
        List<String> options = new ArrayList<>();
        for (Path file : listJavaFiles(COMMAND_LINE.resolve("src/main"))) {
            OPTION_DECLARATION.matcher(Files.readString(file)).results().forEach(match -> options.add(match.group(1)));
        }
        // An option of another program, such as initdb's --encoding=, is followed by "=".
        Pattern anyOption = Pattern.compile(options.stream().collect(joining("|", "(", ")(?![\\w=-])")));
        List<String> occurrences = new ArrayList<>();
        for (Path module : listModules()) {
            for (Path file :
                    module.equals(COMMAND_LINE) ? List.<Path>of() : listJavaFiles(module.resolve("src/main"))) {
                anyOption
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(match -> occurrences.add(file + ": " + match.group()));
            }
        }

        assertThat(options).contains("--home", "--accept", "--as-of");
        assertThat(occurrences).isEmpty();
    }

    private static List<Path> listModules() throws IOException {
        try (var directories = Files.list(PROJECT)) {
            return directories
                    .filter(directory -> Files.isDirectory(directory.resolve("src/main/java")))
                    .toList();
        }
    }

    private static List<Path> listJavaFiles(Path directory) throws IOException {
        try (var files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }
}
