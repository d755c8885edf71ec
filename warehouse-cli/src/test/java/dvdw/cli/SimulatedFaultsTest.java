package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.EmbeddedServer;
import dvdw.warehouse.Home;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Injects every fault into one simulation of five systems. Each test leaves it corrected, loaded and audited. */
class SimulatedFaultsTest {
    @TempDir
    static Path home;

    private static CliRunner cli;
    private static EmbeddedServer server;

    @BeforeAll
    static void loadTwoMonths() {
        cli = CliRunner.withNewWarehouse(home);
        server = EmbeddedServer.open(new Home(home).create().serverDirectory());
        cli.runSuccessfully("simulate", "--seed", 5, "--rentals", 3000, "--days", 60);
        loadAndAudit();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"late-facts", "long-transaction", "volume-drop"})
    void lateArrivingRentalsAreCountedOnTheirEventDay(String fault) {
        String day = injectFault(fault);
        loadAndAudit();
        int countBeforeLateArrivals = countRentalsOn(day);

        advanceOneDay();

        assertThat(countRentalsOn(day)).isGreaterThan(countBeforeLateArrivals);
    }

    @Test
    void lateAddressChangeUpdatesTheRentalsSurrogateKey() {
        String day = injectFault("late-change");
        loadAndAudit();
        String hasRentalAtNewAddressQuery =
                "select count(*) > 0 from dw.fact_rental join dw.dim_customer using (customer_key)"
                        + " where address = '1 Latecomer Lane' and rented_at::date = '" + day + "'";
        assertThat(cli.fetchCsvRows(hasRentalAtNewAddressQuery)).containsExactly("false");

        advanceOneDay();

        assertThat(cli.fetchCsvRows(hasRentalAtNewAddressQuery)).containsExactly("true");
    }

    @Test
    void rentalsDeletedInTheSourceAreDeletedFromTheWarehouse() {
        String yesterday = cli.fetchCsvRows("select max(rented_at)::date from dw.fact_rental")
                .getFirst();
        int countBeforeDeletion = countRentalsOn(yesterday);

        injectFault("hard-deletes");
        loadAndAudit();

        assertThat(countRentalsOn(yesterday)).isEqualTo(countBeforeDeletion - 3);
    }

    @Test
    void sourceClockSetBackLosesNoRows() {
        String day = injectFault("clock-set-back");
        loadAndAudit();

        assertThat(countRentalsOn(day)).isPositive();
        advanceOneDay();
    }

    @Test
    void invalidAndDuplicateRowsDoNotChangeTheWarehouse() {
        injectFault("dirty-rows,duplicate-rows,registered-twice,flaky-api");
        loadAndAudit();

        assertThat(cli.fetchCsvRows("select count(*) from etl.error_log")).isNotEqualTo(List.of("0"));
        advanceOneDay();
    }

    @ParameterizedTest
    @ValueSource(strings = {"renamed-column", "missing-file"})
    void brokenSourceIsRefusedAndLoadedOnceFixed(String fault) {
        String day = injectFault(fault);

        assertThat(cli.runCommand("load").exitCode()).isEqualTo(3);
        assertThat(countRentalsOn(day)).isZero();
        assertThat(cli.runCommand("audit").exitCode()).isEqualTo(1);

        advanceOneDay();
    }

    @Test
    void zeroAmountsAreReplacedOnceTheSourceCorrectsThem() {
        injectFault("zero-amounts");
        cli.runCommand("load");

        advanceOneDay();

        assertThat(cli.fetchCsvRows("select count(*) from dw.fact_payment where amount = 0"))
                .containsExactly("0");
    }

    /** Returns the day on which the fault was injected. */
    private static String injectFault(String fault) {
        var result = cli.runCommand("simulate", "--fault", fault);
        assertThat(result.err()).startsWith("Injected on ").doesNotContain("nothing was planted");
        return result.err().split(" ")[2];
    }

    private static void advanceOneDay() {
        cli.runSuccessfully("simulate", "--advance", 1);
        loadAndAudit();
    }

    private static void loadAndAudit() {
        cli.runSuccessfully("load");
        cli.runSuccessfully("audit");
    }

    private static int countRentalsOn(String day) {
        return Integer.parseInt(
                cli.fetchCsvRows("select count(*) from dw.fact_rental where rented_at::date = '" + day + "'")
                        .getFirst());
    }
}
