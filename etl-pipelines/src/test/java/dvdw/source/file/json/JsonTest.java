package dvdw.source.file.json;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.file.ExportFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest extends ExportFixture {
    private static final String FIRST_PAYMENT = """
            {"paymentId": 1, "customer": {"id": 7}, "staff_id": "2", "rental_id": 76.0, "amount": 2.990,\
             "payment_date": "03/06/2005 11:30", "tags": [{"amount": 0}]}""";
    private static final String SECOND_PAYMENT = """
            {"payment_date": "15/06/2005 18:00", "payment_id": 2, "customer_id": 8, "staff_id": 2, "amount": 1234.5}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            payment.json   | [%s, %s]
            payment.json   | {"count": 2, "data": [%s, %s]}
            payment.json   | {"Payments": [%s, %s]}
            payment.json   | {"select * from payment": [%s, %s]}
            payment.json   | %s%n%s
            payment.jsonl  | %s%n%n%s%n
            payment.ndjson | [%s,%n%s]
            """)
    void allDocumentStructuresYieldTheSamePayments(String name, String template) throws IOException {
        writeFile(name, template.formatted(FIRST_PAYMENT, SECOND_PAYMENT));

        assertThat(readSource().rows()).containsExactly(PAYMENTS);
    }

    @Test
    void rentalPeriodIsSplitIntoTwoDates() throws IOException {
        writeFile("rental.json", """
                [{"rental_id": 1, "inventory_id": 367, "customer_id": 130, "staff_id": 2,
                  "rental_period": "[\\"2005-05-24 22:53:30\\",\\"2005-05-26 22:04:30\\")"}]""");

        assertThat(readSource().rows()).containsExactly("1|2005-05-24T22:53:30Z|367|130|2|2005-05-26T22:04:30Z");
    }

    @Test
    void malformedLineRejectsOnlyItselfAndStringIsNeverANullMarker() throws IOException {
        writeFile("actor.jsonl", """
                {"actor_id": 1, "first_name": "An
                {"actor_id": 2, "first_name": null, "last_name": "NULL"}
                {"actor_id": 3, "first_name": ["Cy"]}
                """);

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("2|NULL");
        assertThat(result.rejects())
                .containsExactly("1: is not valid JSON", "3: has a list or an object as its first_name");
    }

    @Test
    void truncatedEmptyOrTooDeeplyNestedFileIsRefused() throws IOException {
        writeFile("payment.json", "[" + SECOND_PAYMENT + ",\n" + SECOND_PAYMENT);
        assertRefused("payment.json, line 2", "truncated");

        writeFile("payment.json", "\n");
        assertRefused("payment.json is empty");

        writeFile("payment.json", "[".repeat(500));
        assertRefused("nested over 100 deep");
    }

    @Test
    void requiredColumnAbsentFromAllObjectsIsRefused() throws IOException {
        writeFile("payment.json", "[" + SECOND_PAYMENT + "]");

        assertRefused("payment.json has no column rental_id");
    }
}
