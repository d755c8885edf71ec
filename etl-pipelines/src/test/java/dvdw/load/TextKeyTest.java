package dvdw.load;

import static dvdw.load.FailureAssertions.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextKeyTest extends WarehouseTestBase {
    private static final String UUID = "0b0e7dd2-5c3a-4f4e-9a57-3d1c2b7a9f01";

    @Test
    void codesKeepTheirIdsAndFillTheCodeColumns() {
        writeFile(
                "a/inventory.csv",
                "inventory_id,film_id,store_id",
                "DVD007,Alien,North",
                "DVD7,1917,North",
                "DVD8,Up,North",
                "DVD9,Jaws,North");
        writeFile(
                "a/payment.csv",
                PAYMENT_HEADER,
                "P-1,M-00041,Nat,R-9,3.00,2024-03-01 10:00",
                "P-2,M-00041,Nat,0,1.00,2024-03-01 11:00",
                "P-3,M-00041,Nat,R-11,1.00,2024-03-01 11:00",
                "P-4,M-00041,Nat,-,1.00,2024-03-01 11:00");
        loadFile(
                "a/rental.csv",
                RENTAL_HEADER,
                "R-10,2024-03-02 10:00,DVD7," + UUID + ",Nat,",
                "R-9,2024-03-01 10:00,DVD007,M-00041,Nat,");
        List<String> ids = fetchRows("select rental_id, customer_key from dw.fact_rental order by 1");
        loadFile(
                "b/customer.json",
                "[{\"customer_id\": \"0B0E7DD2-5C3A-4F4E-9A57-3D1C2B7A9F01\", \"first_name\": \"Ana\"}]");

        assertThat(fetchRows("select rental_id, customer_key from dw.fact_rental order by 1"))
                .isEqualTo(ids);
        assertThat(fetchRows("""
                select rental_code, customer_code, customer.first_name, staff_code, inventory_code, film_code, store_code
                from dw.fact_rental join dw.dim_customer as customer using (customer_key) join dw.dim_staff using (staff_key)
                join dw.dim_copy using (copy_key) join dw.dim_film using (film_key) join dw.dim_store using (store_key)
                order by rental_id
                """))
                .containsExactly(
                        "R-9 | M-00041 | null | Nat | DVD007 | Alien | North",
                        "R-10 | " + UUID + " | Ana | Nat | DVD7 | null | North");
        assertThat(fetchRows("select payment_code, rental_code, rental_id is null from dw.fact_payment order by 1"))
                .containsExactly("P-1 | R-9 | false", "P-2 | null | true", "P-3 | R-11 | false", "P-4 | null | true");
        assertThat(fetchRows("select count(*) from dw.dim_customer"
                        + " where customer_id = (select etl.find_key_ids('customer', customer_code))"))
                .containsExactly("2");
    }

    @Test
    void invalidKeysAreRejectedAndFootersAreSkipped() {
        loadFile("a/store.csv", "store_id,name", "1,A", "two,B", "12x,C", "4,D", "5,E");
        loadFile("b/store.csv", "store_id,name", "six,F");
        loadFile(
                "c/customer.csv",
                "customer_id,first_name,last_name,email,phone",
                "M-1,Ana,,,",
                "M-2,Bo",
                "M-3,Cy,,,",
                "1.2E+12,Di,Do,d@x.org,",
                "1.5,Ed,Eo,e@x.org,",
                "#REF!,Fa,Fo,f@x.org,",
                "02-Jan,Gi,Go,g@x.org,",
                "N/A,Ha,Ho,h@x.org,",
                "12E3,Io,,,",
                "Total,9,,,",
                "9 members,,,,");
        loadFile(
                "d/film.csv",
                "film_id,title,rating,length,rental_rate",
                "Total Recall,Total Recall,,,",
                "Alien,Alien,R,117,",
                "Up,Up,,,",
                "Grand total,,,117,");

        assertThat(fetchRows("select store_id from dw.dim_store where store_key > 0 order by 1"))
                .containsExactly("1", "4", "5");
        assertThat(fetchRows("select customer_code from dw.dim_customer where customer_key > 0"))
                .containsExactlyInAnyOrder("M-1", "M-2", "M-3", "12E3");
        assertThat(fetchRows("select film_code from dw.dim_film where film_key > 0"))
                .containsExactlyInAnyOrder("Total Recall", "Alien", "Up");
        assertThat(fetchRows("select line from etl.open_error where table_name = 'customer' order by 1"))
                .containsExactly("5", "6", "7", "8", "9");
    }

    @Test
    void errorsQuoteCodesAndCloseWhenCorrected() {
        String valid = "P-1,M-1,1,,3.00,2024-03-01 10:00";
        loadFile("a/payment.csv", PAYMENT_HEADER, valid, "P-2,M-1,1,,x,2024-03-01 11:00", ",M-2,1,,1.00,2024-03-01");
        assertThat(fetchRows("select raw_text from etl.open_error order by line")
                        .getFirst())
                .contains("payment_id=P-2, customer_id=M-1");

        loadFile("a/payment.csv", PAYMENT_HEADER, valid, "P-2,M-1,1,,2,2024-03-01 11:00", "P-3,M-2,1,,1.00,2024-03-01");
        assertThat(fetchRows("table etl.open_error")).isEmpty();
        assertRefused(
                () -> loadFile("b/payment.csv", PAYMENT_HEADER, "P-1,M-9,1,,3.00,2024-03-02 10:00"),
                "payment_id=P-1",
                "local_keys: [rental, payment]");
    }

    @Test
    void compositeKeysSurviveResavingAndNeverCollide() {
        String settings = "tables: {customer: {columns: {customer_id: [Till, No]}}}";
        writeFile("export/customer.csv", "Till,No,first_name", "01,007,Ana", "a/b,c,Bo", "a,b/c,Cy", "2024-03-25,1,Di");
        loadWithSettings(settings);
        writeFile("export/customer.csv", "Till,No,first_name", "1,7.0,Anna", "25/03/2024,1,Dina");
        loadWithSettings(settings);

        assertThat(fetchRows("select customer_code, first_name from dw.dim_customer where customer_key > 0"))
                .containsExactlyInAnyOrder("1/7 | Anna", "a\\/b/c | Bo", "a/b/c | Cy", "2024-03-25/1 | Dina");
    }

    @Test
    void idsOfCodesAndOfLargeIntegersNeverCollide() {
        long firstBlock = 1L << 62;
        long secondBlock = firstBlock + (1L << 31);
        loadFile("a/actor.csv", "actor_id,first_name", (firstBlock + 11) + ",Reserved");
        String[] lines = Stream.concat(
                        Stream.of("actor_id,first_name"),
                        IntStream.range(0, 5000).mapToObj(number -> "A" + number + "-1,Coded"))
                .toArray(String[]::new);
        loadFile("b/actor.csv", lines);
        loadFile("c/actor.csv", "actor_id,first_name", (secondBlock + 11) + ",Mapped");

        assertThat(getRowCounts(loadFile("d/actor.csv", lines), "actor")).containsExactly(5000L, 0L, 5000L, 0L, 0L);
        assertThat(fetchRows("select first_name, count(*) from dw.dim_actor where actor_key > 0 group by 1"))
                .containsExactlyInAnyOrder("Reserved | 1", "Coded | 5000", "Mapped | 1");
        assertThat(fetchRows("select etl.key_code('actor', actor_id) from dw.dim_actor"
                        + " where first_name in ('Reserved', 'Mapped') order by first_name"))
                .containsExactly(String.valueOf(secondBlock + 11), "null");
        assertThat(fetchRows("select count(*) from etl.key_block where kind = 'prefix'"))
                .containsExactly("1024");
    }
}
