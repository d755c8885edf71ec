package dvdw.load.changes;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timestamps compare at the precision in which they were written. */
class PrecisionTest extends WarehouseTestBase {
    private static final SourceRowBuilder PAYMENT =
            payment(1, "2024-03-01 10:00:37", "39.90").updatedAt("2024-03-01 10:00:37.25");

    @ParameterizedTest
    @ValueSource(strings = {"2024-03-01 10:00:37", "2024-03-01 10:00", "2024-03-01 10:00:00", "2024-03-01", "45352"})
    void correctionWithATruncatedLastUpdateIsAppliedAndKeepsTheExactEventTime(String truncated) {
        load(PAYMENT);
        load(payment(1, truncated, "3.99").updatedAt(truncated));

        assertThat(fetchRows("select amount, paid_at::time from dw.fact_payment"))
                .containsExactly("3.99 | 10:00:37");
    }

    @Test
    void truncationAloneIsNoChange() {
        load(PAYMENT);

        assertThat(getRowCounts(load(payment(1, "2024-03-01 10:00", "39.90").updatedAt("2024-03-01 10:00")), "payment"))
                .containsExactly(1L, 0L, 1L, 0L, 0L);
    }

    @Test
    void lastUpdateOfAnEarlierMinuteIsStillEarlier() {
        load(PAYMENT);
        LoadResult late = load(PAYMENT.with("amount", "3.99").updatedAt("2024-03-01 09:59"));

        assertThat(fetchRevenue()).isEqualTo("1 | 39.90");
        assertThat(late.warnings()).anyMatch(warning -> warning.contains("older by last_update"));
    }

    @Test
    void laterRowWinsWithinTheRepeatedDaylightSavingHour() {
        fixture.writeSettings("timezone: America/New_York");
        SourceRowBuilder customer = customer(7).with("email", "a@x").updatedAt("2024-11-03 01:50:05");
        load(
                customer,
                customer(8).with("email", "a@x").updatedAt("2024-11-03 01:50:05"),
                customer(8).with("email", "b@x").updatedAt("2024-11-03 01:10:05"));
        load(customer.with("email", "b@x").updatedAt("2024-11-03 01:10:05"));

        assertThat(fetchRows("select email from dw.dim_customer where is_current and customer_key > 0"))
                .containsExactly("b@x", "b@x");
    }
}
