package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.EmbeddedServer;
import dvdw.warehouse.Home;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each data fault of the simulator triggers its own check and no other, and a week without faults triggers none. */
class FaultDetectionTest {
    @TempDir
    Path home;

    @Test
    @SuppressWarnings("try") // The server is only kept running between commands.
    void eachFaultTriggersOnlyItsOwnChecks() {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        try (var server = EmbeddedServer.open(new Home(home).create().serverDirectory())) {
            cli.runSuccessfully("simulate", "--seed", 3, "--rentals", 3500, "--days", 35);
            cli.runSuccessfully("load");
            for (int day = 0; day < 7; day++) {
                assertThat(loadNextDay(cli, 0)).isEmpty();
            }

            assertThat(loadNextDay(cli, 0, "hard-deletes", "dirty-rows", "clock-set-back", "duplicate-rows"))
                    .containsExactly("deleted_facts", "required_values", "stamps_set_back");
            assertThat(loadNextDay(cli, 0, "late-change", "late-facts")).isEmpty();
            assertThat(loadNextDay(cli, 0, "long-transaction")).containsExactly("late_changes", "late_facts");
            assertThat(loadNextDay(cli, 0, "volume-drop")).containsExactly("daily_volume", "late_facts");
            assertThat(loadNextDay(cli, 0)).containsExactly("late_facts");
            assertThat(loadNextDay(cli, 3, "zero-amounts")).containsExactly("amount_bounds", "zero_amounts");
            assertThat(loadNextDay(cli, 0)).isEmpty();
            assertThat(loadNextDay(cli, 0, "registered-twice")).containsExactly("duplicate_customers");
            assertThat(cli.runSuccessfully("rejects")).contains("No rows.");
        }
    }

    /** Returns the checks that the day's load did not pass. */
    private static List<String> loadNextDay(CliRunner cli, int expectedExitCode, String... faults) {
        cli.runSuccessfully("simulate", faults.length == 0 ? "--advance=1" : "--fault=" + String.join(",", faults));
        CliRunner.CommandResult result = cli.runCommand("load");
        assertThat(result.exitCode()).as(result.err()).isEqualTo(expectedExitCode);
        return cli.fetchCsvRows("select check_name from etl.quality_result where outcome <> 'passed'"
                + " and batch_id = (select max(batch_id) from etl.batch) order by check_name");
    }
}
