package dvdw.load.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.WarehouseFixture;
import dvdw.quality.CheckResult;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a new warehouse, and assertions on its check results. */
abstract class QualityCheckTestBase {
    final WarehouseFixture fixture = new WarehouseFixture();

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    /** Asserts that the check ran on the last batch and returned no row. */
    void assertCheckPassed(String checkName) {
        assertThat(fetchCheckResult("outcome, sample::text", checkName)).containsExactly("passed | {}");
    }

    void assertCheckFailed(String checkName, String expectedOutcome, String... expectedSample) {
        assertThat(fetchCheckResult("outcome", checkName)).containsExactly(expectedOutcome);
        assertThat(fetchCheckResult("unnest(sample)", checkName)).containsExactlyInAnyOrder(expectedSample);
    }

    List<String> fetchCheckResult(String columns, String checkName) {
        return fixture.fetchRows("select " + columns + " from etl.quality_result where check_name = '" + checkName
                + "' and batch_id = (select max(batch_id) from etl.batch)");
    }

    /** Runs the checks on the whole warehouse, as {@code dvdw check} does. */
    CheckResult runOnWarehouse(String checkName) {
        return fixture
                .warehouse()
                .inReadTransaction(snapshot -> {
                    var runner = fixture.createLoader()
                            .settings()
                            .qualityGate()
                            .createWarehouseRunner(snapshot, List.of(), WarehouseFixture.CLOCK);
                    return runner.runChecks(runner.findAcceptedChecks());
                })
                .results()
                .stream()
                .filter(result -> result.check().name().equals(checkName))
                .findAny()
                .orElseThrow();
    }
}
