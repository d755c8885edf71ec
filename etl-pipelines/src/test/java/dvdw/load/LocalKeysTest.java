package dvdw.load;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.FailureAssertions.catchFailure;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.warehouse.Failure;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LocalKeysTest extends WarehouseTestBase {
    private static final String LOCAL = ", local_keys: [rental, payment]}";
    private static final String NORTH = "north: {location: north";
    private static final String SOUTH = "south: {location: south";

    @BeforeEach
    void writeExports() {
        writeFile("north/rental.csv", RENTAL_HEADER, "1,2024-03-01 10:00,1,1,1,");
        writeFile("north/payment.csv", PAYMENT_HEADER, "1,1,1,1,3.00,2024-03-01 10:00");
        writeFile("south/rental.csv", RENTAL_HEADER, "1,2024-03-01 11:00,2,2,1,");
        writeFile(
                "south/payment.csv", PAYMENT_HEADER, "1,2,1,1,4.00,2024-03-01 11:00", "2,2,1,0,1.00,2024-03-01 12:00");
    }

    @Test
    void sourceThatWasLoadedWithoutLocalKeysKeepsItsIds() {
        loadSources(NORTH + "}");
        assertRefused(() -> loadSources(NORTH + "}", SOUTH + "}"), "local_keys: [rental, payment]");
        writeFile("north/payment.csv", PAYMENT_HEADER, "1,1,1,1,3.0,2024-03-01 10:00");
        loadSources(NORTH + LOCAL, SOUTH + LOCAL);

        assertThat(fetchPayments())
                .containsExactly("1.00 | 2 | null | null", "3.00 | null | null | 10", "4.00 | 1 | 1 | 11");
        assertThat(
                        fetchRows(
                                "select amount from dw.fact_payment where payment_id in (select etl.find_key_ids('payment', 'south/1'))"))
                .containsExactly("4.00");
        assertThat(fetchRows("select etl.find_key_ids('payment', 'north/1')")).containsExactly("1");
    }

    @Test
    void renamedSourceKeepsItsIdsAndOtherChangesAreRefused() {
        loadSources(NORTH + LOCAL, SOUTH + LOCAL);
        List<String> expected = List.of("1.00 | 2 | null | null", "3.00 | 1 | 1 | 10", "4.00 | 1 | 1 | 11");
        assertThat(fetchPayments()).isEqualTo(expected);

        String resavedRow = "1,1,1,1,3.0,2024-03-01 10:00";
        writeFile("north/payment.csv", PAYMENT_HEADER, resavedRow);
        writeFile("moved/payment.csv", PAYMENT_HEADER, resavedRow);
        assertThat(catchFailure(Failure.Kind.USAGE, () -> loadSources(NORTH + "}", SOUTH + LOCAL)))
                .hasMessageContaining("north was loaded with rental in its local_keys");
        assertRefused(() -> loadSources("moved: {location: moved" + LOCAL, SOUTH + LOCAL), "loaded from north");
        loadSources("uptown: {location: north" + LOCAL, SOUTH + LOCAL);

        assertThat(fetchPayments()).isEqualTo(expected);
    }

    @Test
    void keysThatTwoSourcesHaveSharedCannotBecomeLocal() {
        writeFile("south/rental.csv", RENTAL_HEADER, "2,2024-03-01 11:00,2,2,1,");
        writeFile("south/payment.csv", PAYMENT_HEADER, "2,2,1,2,4.00,2024-03-01 11:00");
        loadSources(NORTH + "}", SOUTH + "}");

        assertThat(catchFailure(Failure.Kind.USAGE, () -> loadSources(NORTH + LOCAL, SOUTH + LOCAL)))
                .hasMessageContainingAll("shares with south", "Remove rental from its local_keys");
    }

    private void loadSources(String... sources) {
        fixture.writeSettings("sources: {" + String.join(", ", sources) + "}");
        fixture.loadSources(LoadRequest::appending);
    }

    /** Each payment as "amount | payment_code | rental_code | hour of its rental". */
    private List<String> fetchPayments() {
        return fetchRows("""
                select amount, payment_code, payment.rental_code, extract(hour from rented_at)
                from dw.fact_payment as payment left join dw.fact_rental using (rental_id) order by amount
                """);
    }
}
