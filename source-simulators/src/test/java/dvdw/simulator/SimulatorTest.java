package dvdw.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.server.TestPostgres;
import dvdw.simulator.model.Plan;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatorTest {
    private static final Plan MONTH_PLAN = new Plan(7, 1500, 30);

    @TempDir
    Path directory;

    @Test
    void dailyAdvancesAndOneStepProduceTheSameDatabase() throws SQLException {
        String singleStepUrl = TestPostgres.createDatabase();
        Simulator.inDatabase(singleStepUrl).create(new Plan(7, 2000, 40));

        String dailyUrl = TestPostgres.createDatabase();
        Simulator.inDatabase(dailyUrl).create(MONTH_PLAN);
        for (int day = 0; day < 10; day++) {
            Simulator.inDatabase(dailyUrl).advance(1);
        }

        for (SakilaTable table : SakilaTable.values()) {
            String query = "select row::text from " + table + " as row order by 1";
            assertThat(queryColumn(dailyUrl, query)).isNotEmpty().isEqualTo(queryColumn(singleStepUrl, query));
        }
    }

    @Test
    void eachAdvanceWritesADatedExport() {
        var simulator = Simulator.inFolder(directory);
        simulator.create(MONTH_PLAN);

        assertThat(simulator.advance(2).lastDay()).isEqualTo(LocalDate.of(2015, 2, 1));
        assertThat(directory.resolve("rental_2015-01-30.csv")).content().startsWith("rental_id,rental_date,");
        assertThat(directory.resolve("rental_2015-02-01.csv")).content().contains(",2015-01-31 ", ",2015-02-01 ");
    }

    @Test
    void directoryWithForeignFilesIsRefusedAndUnchanged() throws IOException {
        Path userFile = Files.writeString(directory.resolve("rental.csv"), "mine");

        assertThatThrownBy(() -> Simulator.inFolder(directory).create(MONTH_PLAN))
                .hasMessageContaining("did not write. Nothing was changed");
        assertThatThrownBy(() -> Simulator.inFolder(userFile).create(MONTH_PLAN))
                .hasMessageContaining("did not write. Nothing was changed");
        assertThat(directory.toFile().list()).containsExactly("rental.csv");
        assertThat(userFile).hasContent("mine");
    }

    @Test
    void databaseWithForeignTablesIsRefusedAndUnchanged() throws SQLException {
        String url = TestPostgres.createDatabase();
        execute(url, "create table rental as select 'mine' as note");

        assertThatThrownBy(() -> Simulator.inDatabase(url).create(MONTH_PLAN))
                .hasMessageContaining("contains rental")
                .hasMessageNotContaining("password");
        assertThat(queryColumn(url, "select note from rental")).containsExactly("mine");
        assertThat(queryColumn(url, "select to_regnamespace('simulator')")).containsOnlyNulls();
    }

    @Test
    void missingDatabaseIsCreated() throws SQLException {
        String url = TestPostgres.createDatabase().replace("?", "_more?");

        Simulator.inDatabase(url).create(MONTH_PLAN);

        assertThat(queryColumn(url, "select count(*) from store")).containsExactly("2");
    }

    @Test
    void anotherPlanDoesNotReplaceASimulation() {
        var simulator = Simulator.inFolder(directory);
        simulator.create(MONTH_PLAN);

        assertThat(simulator.create(MONTH_PLAN).rows()).isEmpty();
        assertThatThrownBy(() -> simulator.create(new Plan(8, 1500, 30)))
                .hasMessageContaining("seed 7")
                .isInstanceOfSatisfying(
                        Failure.class,
                        e -> assertThat(e.remedies()).map(Remedy::parameter).contains(Parameter.ADVANCE_DAYS));
    }

    @Test
    void interruptedStepIsCompletedBeforeTheNext() throws IOException {
        var simulator = Simulator.inFolder(directory);
        simulator.create(MONTH_PLAN);
        Path rentals = directory.resolve("rental_2015-01-31.csv");
        Files.createDirectory(rentals);
        assertThatThrownBy(() -> simulator.advance(1)).hasMessageContaining("could not be written");
        assertThatThrownBy(simulator::requireCompleteManifest).hasMessageContaining("was interrupted");
        Files.delete(rentals);

        assertThat(simulator.advance(1).lastDay()).isEqualTo(LocalDate.of(2015, 2, 1));
        assertThat(rentals).content().contains(",2015-01-31 ");
    }

    @Test
    void injectedFaultIsRecordedAndCorrectedByTheNextAdvance() throws SQLException {
        String url = TestPostgres.createDatabase();
        var simulator = Simulator.inDatabase(url);
        simulator.create(MONTH_PLAN);

        simulator.advance(1, Fault.ZERO_AMOUNTS, Fault.RENAMED_COLUMN);
        assertThat(queryColumn(url, "select distinct amount_paid from payment where payment_date >= '2015-01-31'"))
                .containsExactly("0.00");

        simulator.advance(1);
        assertThat(queryColumn(url, "select payment_id from payment where amount = 0"))
                .isEmpty();
        assertThat(queryColumn(url, "select content from simulator.journal").getFirst())
                .contains("2015-01-31 zero-amounts: ", "2015-01-31 renamed-column: ");
    }

    @Test
    void invalidRequestIsRefusedBeforeAnythingIsWritten() {
        var simulator = Simulator.inFolder(directory);
        assertThatThrownBy(() -> simulator.advance(1)).hasMessageContaining("no simulation");
        assertThat(directory).isEmptyDirectory();
        simulator.create(MONTH_PLAN);

        assertThatThrownBy(() -> simulator.advance(0)).hasMessageContaining("1 day or more");
        assertThatThrownBy(() -> simulator.advance(Integer.MAX_VALUE)).hasMessageContaining("2025-12-31");
        assertThatThrownBy(() -> simulator.advance(3, Fault.FLAKY_API))
                .hasMessageContaining("cannot be injected into one directory");
        assertThatThrownBy(() -> new Plan(1, 10_000_000, 10)).hasMessageContaining("40,000 rentals a day");
        assertThat(simulator.requireCompleteManifest().steps()).hasSize(1);
    }

    private static void execute(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url)) {
            connection.createStatement().execute(sql);
        }
    }

    private static List<String> queryColumn(String url, String query) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var rows = connection.createStatement().executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
