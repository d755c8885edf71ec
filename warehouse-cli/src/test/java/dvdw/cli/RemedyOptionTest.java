package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemedyOptionTest {
    @ParameterizedTest
    @CsvSource({
        "status, --db JDBC_URL",
        "simulate --rentals 0, --rentals",
        "simulate --days 0, --days",
        "simulate --days 2 --advance 0, --advance"
    })
    void usageErrorFromBelowTheCliNamesItsOption(String command, String expectedOption, @TempDir Path home) {
        var result = new CliRunner(home, "not-a-url").runCommand((Object[]) command.split(" "));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("(" + expectedOption + ")");
    }
}
