package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoCommandTest {
    @TempDir
    Path home;

    @Test
    void demoAnswersThreeQuestionsAndIsIdempotent() {
        var cli = CliRunner.withNewWarehouse(home);

        String output = cli.runSuccessfully("demo");

        assertThat(output).contains("query popularity", "query stages", "query store-turnover", "Harrowmere Central");
        assertThat(Path.of(output.lines().reduce((_, last) -> last).orElseThrow()))
                .isNotEmptyFile();
        assertThat(cli.runSuccessfully("demo")).isEqualTo(output);
        cli.runSuccessfully("audit");
    }

    @Test
    void homeWithOtherFilesIsNotModified() throws IOException {
        Files.writeString(home.resolve("notes.txt"), "mine");

        var result = CliRunner.withNewWarehouse(home).runCommand("demo");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("--home");
        assertThat(home.toFile().list()).containsExactly("notes.txt");
    }

    @Test
    void warehouseOfAnotherBusinessIsNotModified() {
        var cli = CliRunner.withNewWarehouse(home);
        cli.runSuccessfully("load", "../sample-data/day-1");

        assertThat(cli.runCommand("demo").exitCode()).isEqualTo(2);
        assertThat(cli.fetchCsvRows("select count(*) from etl.batch")).containsExactly("1");
        assertThat(home.resolve("dvdw.yaml")).doesNotExist();
    }
}
