package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scenario in sample-data/README.md. */
class SampleDataTest {
    private static final String REVENUE_BY_DAY =
            "select sum(revenue) from dw.fact_payment group by payment_date_key order by payment_date_key";

    @Test
    void sampleDaysLoadType2ChangesALateFactAndACorrectedReject(@TempDir Path home) {
        var cli = CliRunner.withNewWarehouse(home);
        cli.runSuccessfully("load", "../sample-data/day-1");
        assertThat(cli.runCommand("load", "../sample-data/day-two").err()).contains("There is no file or directory");
        cli.runSuccessfully("load", "../sample-data/day-2", "--append");
        assertThat(cli.fetchCsvRows(REVENUE_BY_DAY)).containsExactly("12.47", "6.97");

        cli.runSuccessfully("load", "../sample-data/day-3", "--append");

        assertThat(cli.fetchCsvRows(REVENUE_BY_DAY)).containsExactly("12.47", "12.95", "13.76");
        assertThat(cli.fetchCsvRows("""
                        select rental_id, customer.city, store.store_id
                        from dw.fact_rental join dw.dim_customer as customer using (customer_key) join dw.dim_store as store using (store_key)
                        where rental_id in (2, 10) order by rental_id""")).containsExactly("2,Harrowmere,1", "10,Kestrel Bridge,2");
        assertThat(cli.fetchCsvRows("select membership_tier from dw.dim_customer where customer_id = 5"))
                .containsExactly("gold");
    }
}
