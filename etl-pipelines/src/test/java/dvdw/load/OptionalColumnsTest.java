package dvdw.load;

import static dvdw.load.FailureAssertions.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Sources without staff, stores, copies, an address table, a category table or times of day. */
class OptionalColumnsTest extends WarehouseTestBase {
    @Test
    void denormalizedSourceLoadsWithUnknownMembers() {
        writeFile(
                "export/customer.csv",
                "customer_id,full_name,phone,city",
                "1,\"Norcombe, Una\",555-0101,Leeds",
                "2,Cher,,",
                "3,王晓岚,,",
                "4,Ana Maria Ruiz,,");
        writeFile("export/film.csv", "film_id,title,category", "1,Alpha,Drama", "2,Beta,drama ", "3,Gamma,");
        writeFile("export/payment.csv", "payment_id,customer_id,rental_id,amount,payment_date", "1,,2,3.00,2024-03-01");
        loadFile(
                "export/rental.csv",
                "rental_id,rental_date,film_id,store_id,customer_id,return_date",
                "1,2024-03-01,1,7,1,2024-03-02",
                "2,2024-03-01 00:00,2,,,",
                "3,2024-03-01 18:30,9,7,2,2024-03-01");

        assertThat(
                        fetchRows(
                                "select staff_key, copy_key, customer_key = 0, rental_time_key from dw.fact_rental order by rental_id"))
                .containsExactly("0 | 0 | false | -1", "0 | 0 | true | 0", "0 | 0 | false | 1830");
        assertThat(fetchRentalDimension("film", "film_id, category"))
                .containsExactly("1 | Drama", "2 | Drama", "9 | null");
        assertThat(fetchRentalDimension("store", "store_id")).containsExactly("7", "null", "7");
        assertThat(fetchRows("select customer_key, staff_key, revenue from dw.fact_payment"))
                .containsExactly("0 | 0 | 3.00");
        assertThat(
                        fetchRows(
                                "select first_name, last_name, city from dw.dim_customer where customer_id > 0 order by customer_id"))
                .containsExactly(
                        "null | Norcombe, Una | Leeds",
                        "null | Cher | null",
                        "null | 王晓岚 | null",
                        "Ana Maria | Ruiz | null");
        assertThat(fetchRows("select check_name from etl.quality_result where outcome <> 'passed'"))
                .isEmpty();

        loadFile("export/film.csv", "film_id,title,category", "1,Alpha,Comedy", "2,Beta,Drama", "3,Gamma,");
        assertThat(fetchRows("""
                        select film_id, name, trim_scale(weight) from dw.bridge_film_category
                        inner join dw.dim_film using (film_key) inner join dw.dim_category using (category_key)
                        where film_id <= 3 order by film_id""")).containsExactly("1 | Comedy | 1", "2 | Drama | 1", "3 | Unknown | 1");
    }

    @Test
    void emptyReferenceIsRejectedAndRemovedColumnIsRefused() {
        writeFile(
                "export/customer.json",
                "[{\"customer_id\": 1, \"address_id\": 1, \"phone\": \"555\", \"address\": {\"id\": 1}}]");
        LoadResult result = loadFile(
                "export/rental.csv",
                RENTAL_HEADER + ",store_id",
                "1,2024-03-01 00:00:00,1,1,1,,7",
                "2,2024-03-01 00:00:00,2,1,,,7",
                "3,2024-03-02 00:00:00,3,1,1,,7",
                "4,2024-03-02 00:00:00,4,1,1,,7",
                "5,2024-03-03 00:00:00,5,1,1,,7",
                "6,2024-03-03 00:00:00,6,1,1,,7");

        assertThat(result.warnings()).anyMatch(warning -> warning.contains("staff_id is empty"));
        assertThat(fetchRows("select store_key, rental_time_key, count(*) from dw.fact_rental group by 1, 2"))
                .containsExactly("0 | -1 | 5");
        assertThat(fetchRows("select phone, is_inferred from dw.dim_customer where customer_id = 1"))
                .containsExactly("null | false");

        writeFile(
                "other/rental.csv", "rental_id,rental_date,inventory_id,customer_id,return_date", "7,2024-03-04,7,1,");
        assertRefused(() -> fixture.loadDirectory("other", LoadRequest::appending), "column_drift", "staff_id");
    }
}
