package dvdw.load.quality;

import static dvdw.load.FailureAssertions.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.WarehouseTestBase;
import org.junit.jupiter.api.Test;

class EditedSheetTest extends WarehouseTestBase {
    private static final String SHEET = """
            Till,Receipt,Member,Barcode,Out,Paid,Back
            1,R-1,M-1,D-1,2024-03-01 10:00,2.00,
            1,R-2,M-1,D-2,2024-03-01 10:00,2.00,
            1,R-3,M-2,D-3,2024-03-02 11:00,3.00,
            """;

    @Test
    void changedKeyColumnsAreRefusedButLateRowsLoad() {
        loadSheet(SHEET, "Receipt");

        assertRefused(
                () -> loadSheet(SHEET, "[Till, Receipt]"),
                "rekeyed_facts",
                "fact=rental, repeated_rows=3",
                "fact=payment");
        assertThat(fetchRevenue()).isEqualTo("3 | 7.00");

        loadSheet(SHEET + "1,R-4,M-1,D-4,2024-03-01 10:00,2.00,\n1,R-5,M-3,D-5,2024-03-01 12:00,2.00,\n", "Receipt");
        assertThat(fetchRevenue()).isEqualTo("5 | 11.00");
    }

    @Test
    void emptiedAmountOfALoadedPaymentIsRefused() {
        String unpaidRow = "1,R-4,M-3,D-4,2024-03-03 10:00,,\n";
        loadSheet(SHEET + unpaidRow, "Receipt");

        assertRefused(
                () -> loadSheet(SHEET.replaceFirst("2\\.00", "") + unpaidRow, "Receipt"),
                "Paid is empty for 1 loaded row(s) of payment, such as payment_id R-1");

        loadSheet(SHEET.replaceFirst("2\\.00", "0") + unpaidRow, "Receipt");
        assertThat(fetchRevenue()).isEqualTo("3 | 5.00");
    }

    private void loadSheet(String content, String key) {
        fixture.writeFile("export/sales.csv", content);
        fixture.writeSettings("""
                sources:
                  shop:
                    location: export
                    tables:
                      rental:
                        from: sales
                        columns: {rental_id: KEY, customer_id: Member, inventory_id: Barcode, rental_date: Out, return_date: Back}
                      payment:
                        from: sales
                        columns: {payment_id: KEY, rental_id: KEY, customer_id: Member, payment_date: Out, amount: Paid}
                """.replace("KEY", key));
        fixture.loadSources(request -> request);
    }
}
