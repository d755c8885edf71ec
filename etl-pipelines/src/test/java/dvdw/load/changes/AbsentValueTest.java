package dvdw.load.changes;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A missing or invalid value does not overwrite the stored value. An empty cell does. */
class AbsentValueTest extends WarehouseTestBase {
    private static final String CURRENT_CUSTOMER_QUERY =
            "select first_name, email, store_id from dw.dim_customer where customer_id = 7 and is_current";
    private static final SourceRowBuilder STORED =
            customer(7).with("first_name", "Ada").with("email", "a@x");

    @Test
    void missingColumnKeepsItsValueAndAnEmptyCellClearsIt() {
        load(STORED);
        loadFile("other/customer.csv", "customer_id,store_id,address_id,email", "7,2,,");

        assertThat(fetchRows(CURRENT_CUSTOMER_QUERY)).containsExactly("Ada | null | 2");
    }

    @Test
    void errorCellKeepsItsValueAndIsLogged() {
        SourceRowBuilder returned = rental(1, "2024-03-01").with("return_date", "2024-03-03");
        load(STORED, returned);
        load(STORED.with("email", "#N/A").withStore(2), returned.with("return_date", "########"));

        assertThat(fetchRows(CURRENT_CUSTOMER_QUERY)).containsExactly("Ada | a@x | 2");
        assertThat(fetchRows("select rental_days from dw.fact_rental")).containsExactly("2");
        assertThat(fetchRows("select column_name from etl.open_error order by 1"))
                .containsExactly("email", "return_date");
    }

    @ParameterizedTest
    @ValueSource(strings = {"012", "2,0,1", "0,21", "12,0"})
    void partialJsonObjectsMergeInAnyOrderAndBatching(String batches) {
        List<String> objects = List.of(
                "{'customer_id': 7, 'store_id': 1, 'address_id': 1, 'first_name': 'Ada', 'email': 'a@x', 'last_update': '2024-01-01'}",
                "{'customer_id': 7, 'store_id': 1, 'address_id': 1, 'email': 'b@x', 'last_update': '2024-02-01'}",
                "{'customer_id': 7, 'store_id': 2, 'address_id': null, 'last_update': '2024-03-01'}");
        for (String batch : batches.split(",")) {
            loadFile(
                    "export/customer.jsonl",
                    batch.chars()
                            .mapToObj(digit -> objects.get(digit - '0').replace('\'', '"'))
                            .toArray(String[]::new));
        }

        assertThat(fetchRows(CURRENT_CUSTOMER_QUERY)).containsExactly("Ada | b@x | 2");
    }

    @Test
    void olderExportSuppliesTheColumnThatANewerOneLacks() {
        loadFile("2024-03-02/payment.csv", PAYMENT_HEADER, "1,1,1,,5.00,2024-03-01");
        loadFile("2024-03-01/payment.csv", PAYMENT_HEADER + ",payment_type", "1,1,1,,4.00,2024-03-01,refund");

        assertThat(fetchRevenue()).isEqualTo("1 | -5.00");
    }

    @Test
    void unusedColumnsAreReportedOnce() {
        LoadResult first = loadFile("export/film.csv", "film_id,title,poster,", "1,Heat,heat.png,");
        LoadResult second = loadFile("export/film.csv", "film_id,title,poster,tagline", "1,Heat,heat.png,Hot");
        LoadResult json =
                loadFile("other/film.jsonl", "{\"film_id\": 1, \"poster\": 1, \"studio\": {\"name\": \"x\"}}");

        assertThat(Stream.of(first, second, json).flatMap(result -> result.warnings().stream()))
                .filteredOn(warning -> warning.contains("not used"))
                .containsExactly(
                        "film: columns not used: poster.",
                        "film: columns not used: tagline.",
                        "film: columns not used: studio.name.");
    }

    @Test
    void csvMayFollowJsonThatHadTheSameFields() {
        loadFile("export/film.jsonl", "{\"film_id\": 1, \"title\": \"Heat\"}");
        fixture.writeExport(List.of());
        loadFile("export/film.csv", "film_id,title", "1,Up");

        assertThat(fetchRows("select title from dw.dim_film where film_id = 1")).containsExactly("Up");
    }

    @Test
    void staleExportDoesNotCloseARejectedCorrection() {
        SourceRowBuilder stored = payment(1, "2024-03-01", "3.00");
        load(stored);
        load(stored.with("amount", "9.x"), payment(2, "2024-03-05", "1.00"));
        load(stored);

        assertThat(fetchRows("select row_key from etl.open_error")).containsExactly("1");
    }
}
