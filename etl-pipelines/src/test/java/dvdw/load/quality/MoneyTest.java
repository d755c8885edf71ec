package dvdw.load.quality;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.SourceRowBuilder.payment;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.source.SourceFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Revenue includes neither an unknown payment type nor a second currency. */
class MoneyTest extends WarehouseTestBase {
    private static SourceRowBuilder createPayment(long id, String amount, String type) {
        return payment(id, "2024-03-01", amount).with("payment_type", type);
    }

    @Test
    void commonSpellingsNeedNoSetting() {
        load(
                createPayment(1, "100.00", "Rental Fee"),
                createPayment(2, "20.00", "CREDIT_CARD"),
                createPayment(3, "3.00", "overdue"),
                createPayment(4, "-0.40", "REFUNDS"),
                createPayment(5, "0.05", "Charge-back"),
                createPayment(6, "50.00", "Deposit refund"));

        assertThat(fetchRows("select payment_type, sum(revenue) from dw.fact_payment group by 1 order by 1"))
                .containsExactly("deposit | 0.00", "late fee | 3.00", "refund | -0.45", "rent | 120.00");
    }

    @Test
    void unknownTypeIsRefusedAndExcludedFromRevenueUntilMapped() {
        assertRefused(
                () -> load(createPayment(1, "10.00", ""), createPayment(2, "4.00", "Good-Will")),
                "payment_type=good will",
                "values");

        fixture.loadSources(request -> request.accepting("payment_types"));
        assertThat(fetchRevenue()).isEqualTo("2 | 10.00");

        loadWithSettings("values: {payment_type: {good will: refund}}");
        assertThat(fetchRevenue()).isEqualTo("2 | 6.00");
    }

    @Test
    void secondCurrencyIsRefusedInAnAmountInAColumnAndInALaterBatch() {
        assertRefused(() -> load(payment(1, "2024-03-01", "$3.00"), payment(2, "2024-03-01", "3,00 €")), "$ €");
        assertRefused(() -> load(payment(1, "2024-03-01", "R$ 3,00"), payment(2, "2024-03-01", "3.00 USD")), "BRL USD");
        assertRefused(
                () -> loadFile(
                        "other/payment.csv",
                        PAYMENT_HEADER + ",Currency",
                        "1,1,1,,3,2024-03-01,USD",
                        "2,1,1,,3,2024-03-01,cad"),
                "CAD USD");

        load(payment(1, "2024-03-01", "$3.00"));
        loadFile("other/payment.csv", PAYMENT_HEADER + ",Currency", "2,1,1,,4,2024-03-02,USD");
        assertRefused(() -> load(payment(3, "2024-03-03", "£3.00")), "mixed_currencies");
        assertThat(fetchRevenue()).isEqualTo("2 | 7.00");
    }

    @Test
    void rebuildAppliesValueMappingsWithoutTheSourceFile() {
        fixture.writeExport(List.of(createPayment(1, "10.00", "Membership")));
        fixture.loadSources(request -> request.accepting("payment_types"));
        fixture.writeExport(List.of());

        fixture.createLoader()
                .rebuild(SourceFixture.parseSources(
                        fixture.home().directory(),
                        "sources: {shop: {location: export, values: {payment_type: {membership: rent}}}}",
                        Map.of()));

        assertThat(fetchRevenue()).isEqualTo("1 | 10.00");
    }
}
