package dvdw.load;

import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.source.spi.BackfillInterval;
import dvdw.staging.deletion.DeletionPolicy.Choice;
import dvdw.warehouse.Parameter;
import java.sql.DriverManager;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load finds every committed change in a database, even with a wrong last_update, and reads few other rows. */
class LiveDatabaseTest extends WarehouseTestBase {
    private final SourceDatabaseFixture database = new SourceDatabaseFixture(fixture);

    @BeforeEach
    void loadSourceDatabase() {
        load();
    }

    @AfterEach
    void closeSourceDatabase() {
        database.close();
    }

    private LoadResult load() {
        return fixture.loadSources(request -> request);
    }

    private void assertPaymentsMatchTheSource() {
        String queryPrefix = "select string_agg(payment_id || '=' || amount, ' ' order by payment_id) from ";
        assertThat(fetchRows(queryPrefix + "dw.fact_payment"))
                .containsExactly((String) database.sql.fetchValue(queryPrefix + "payment"));
    }

    private List<String> fetchPaymentCount() {
        return fetchRows("select count(*) from dw.fact_payment");
    }

    @Test
    void readsNoUnchangedRowsExceptTheWatermarkOverlap() {
        assertThat(getRowCounts(load(), "payment")).containsExactly(0L, 0L, 0L, 0L, 0L);

        database.sql.execute("insert into payment values (3001, 1, 1, null, 9, '2024-05-05 01:00')");

        // The overlap reads the payment at the watermark again.
        assertThat(getRowCounts(load(), "payment")).containsExactly(2L, 1L, 1L, 0L, 0L);
        assertThat(fetchRows("select extract::text || watermark::text from etl.extract, etl.watermark"))
                .noneMatch(stored -> stored.contains("password="));
    }

    @Test
    void findsARowFromATransactionThatStayedOpenAcrossALoad() throws Exception {
        try (var longTransaction = DriverManager.getConnection(database.url)) {
            longTransaction.setAutoCommit(false);
            longTransaction
                    .createStatement()
                    .execute("insert into payment values (3001, 1, 1, null, 9, '2024-05-05 01:00+00')");
            database.sql.execute("insert into payment values (3002, 1, 1, null, 8, '2024-05-05 09:00')");
            load();
            assertThat(fetchPaymentCount()).containsExactly("3001");
            longTransaction.commit();
        }
        load();

        assertPaymentsMatchTheSource();
    }

    @Test
    void findsEditsThatNaiveChecksumsMiss() {
        database.sql.execute("""
                update payment set amount = -amount where payment_id = 5;
                update payment set amount = 3 - amount where payment_id in (1500, 1501);
                insert into payment values (9000, 1, 1, null, 7, '2023-05-05')""");

        assertThat(getRowCounts(load(), "payment").get(1)).isEqualTo(4);
        assertPaymentsMatchTheSource();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set customer_id = staff_id, staff_id = customer_id where payment_id = 1",
                "set customer_id = null, rental_id = customer_id where payment_id = 1",
                "set rental_id = 0 where payment_id = 1",
                "set payment_date = payment_date + interval '1 microsecond' where payment_id = 1",
                "set payment_id = 0 where payment_id = 1"
            })
    void readsARangeAgainAfterAnyEditOfOneValue(String update) {
        database.sql.execute("update payment " + update);

        assertThat(getRowCounts(load(), "payment").getFirst()).as("read").isEqualTo(1023);
    }

    @Test
    void newRowInAChangedKeyRangeIsReadOnce() {
        database.sql.execute("""
                insert into payment values (3001, 1, 1, null, 9, '2024-05-05 01:00');
                update payment set amount = 7 where payment_id = 2500""");

        // The keys 2048 to 3001.
        assertThat(getRowCounts(load(), "payment")).containsExactly(954L, 2L, 952L, 0L, 0L);
        assertPaymentsMatchTheSource();
        assertThat(getRowCounts(load(), "payment")).containsExactly(0L, 0L, 0L, 0L, 0L);
    }

    @Test
    void sourceStateIsCurrentEvenIfLastUpdateIsUnchangedOrEarlier() {
        database.sql.execute("update customer set email = 'unmoved@example.org' where customer_id = 1");
        load();
        database.sql.execute(
                "update customer set email = 'back@example.org', last_update = '2023-01-01' where customer_id = 1");
        load();
        database.sql.execute(
                "update customer set email = '1@example.org', last_update = '2024-01-01' where customer_id = 1");
        load();

        assertThat(fetchCustomerVersions(1, "email"))
                .containsExactly(
                        "1900-01-01 00:00 | 1@example.org",
                        "2024-05-05 00:00 | unmoved@example.org",
                        "2024-05-05 00:00 | back@example.org",
                        "2024-05-05 00:00 | 1@example.org");
        assertThat(fetchRows("select distinct version from dw.fact_payment join dw.dim_customer using (customer_key)"))
                .containsExactly("1");
    }

    @Test
    void missingRecentPaymentIsDeletedAndMissingOldOnesAreRetained() {
        database.sql.execute(
                "delete from payment where payment_id = 2990 or payment_id <= 800; delete from customer where customer_id = 3");

        LoadResult result = load();

        assertThat(fetchPaymentCount()).containsExactly("2999");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("800 old rows were purged"));
        assertThat(fetchCustomerVersions(3, "is_deleted"))
                .containsExactly("1900-01-01 00:00 | false", "2024-05-05 00:00 | true");
        assertThat(load().warnings()).noneMatch(warning -> warning.contains("purged"));
    }

    @Test
    void truncatedTableIsRefusedAndKeepRetainsItsRows() {
        database.sql.execute("truncate payment");

        assertRefusedWithRemedy(this::load, Parameter.DELETIONS, "keep", "3000 of the 3000 rows of payment");
        fixture.loadSources(request -> request.deletions(Choice.KEEP));
        load();

        assertThat(fetchPaymentCount()).containsExactly("3000");
    }

    @Test
    void deletionsOverTheLimitAreAppliedOnRequest() {
        database.sql.execute("delete from payment where payment_id > 2800");

        assertThatThrownBy(this::load).hasMessageContaining("over the limit of 5% and 10 rows");
        fixture.loadSources(request -> request.deletions(Choice.APPLY));

        assertPaymentsMatchTheSource();
    }

    @Test
    void changedQueryDeletesNoRowsButLaterDeletionsAreDetected() {
        fixture.writeSettings("sources: {shop: {location: '" + database.url
                + "', tables: {payment: {query: 'select * from payment where payment_id > 2900'}}}}");
        load();
        database.sql.execute("delete from payment where payment_id = 2950");
        load();

        assertPaymentsMatchTheSource();
    }

    @Test
    void backfillNeitherMovesTheWatermarkNorHidesALaterChange() {
        LocalDate day = LocalDate.of(2024, 1, 2);
        List<String> watermark = fetchRows("select watermark::text from etl.watermark where table_name = 'payment'");
        database.sql.execute("update payment set amount = amount + 1 where payment_id = 30");

        LoadResult backfill =
                fixture.loadSources(request -> request.during(BackfillInterval.ofDays(day, day, ZoneOffset.UTC)));

        assertThat(getRowCounts(backfill, "payment")).containsExactly(24L, 1L, 23L, 0L, 0L);
        assertThat(fetchRows("select watermark::text from etl.watermark where table_name = 'payment'"))
                .isEqualTo(watermark);

        database.sql.execute("update payment set amount = amount - 1 where payment_id = 30");
        load();
        assertPaymentsMatchTheSource();
    }

    @Test
    void severalWorkersReadEachRowOfALargeTableOnce() {
        database.sql.execute("""
                alter table payment drop constraint payment_pkey, alter payment_id drop not null;
                insert into payment select id * 500, 1, 1, null, id, '2024-05-05' from generate_series(-20, 200) as id
                where id not between 1 and 6;
                insert into payment values (null, 1, 1, null, 1, '2024-05-05')""");
        fixture.writeSettings("{load: {workers: 4}, sources: {shop: {location: '" + database.url + "'}}}");

        List<Long> counts = getRowCounts(load(), "payment");

        assertThat(List.of(counts.get(1), counts.get(3))).as("loaded, rejected").containsExactly(215L, 1L);
        assertPaymentsMatchTheSource();
    }

    @Test
    void loadPreservesEveryKeyAndIndex() {
        String indexes = "select pg_get_indexdef(indexrelid), indisprimary from pg_index"
                + " inner join pg_class on pg_class.oid = indrelid where relnamespace in ('dw'::regnamespace,"
                + " 'staging'::regnamespace) order by 1";
        try (var empty = new WarehouseFixture()) {
            assertThat(fetchRows(indexes)).isNotEmpty().isEqualTo(empty.fetchRows(indexes));
        }
    }

    @Test
    void firstLoadAnalyzesTheDuplicateCustomerIndex() {
        assertThat(fetchRows(
                        "select tablename::text from pg_stats where schemaname = 'dw' and tablename like '%likeness%'"))
                .containsExactly("dim_customer_likeness_idx");
    }

    @Test
    void missingSourceTableWarnsAndKeepsItsRows() {
        database.sql.execute("alter table payment rename to payment_old");

        assertThat(load().warnings()).anyMatch(warning -> warning.startsWith("shop no longer shows payment."));
        assertThat(fetchPaymentCount()).containsExactly("3000");
    }

    @Test
    void changedDateOrderRereadsRowsAndDecimalMarkIgnoresNumericColumns() {
        database.sql.execute("""
                create table pos as
                select 5000 as payment_id, 1 as customer_id, 1 as staff_id, 0 as rental_id, 2.990 as amount,
                    '03/04/2024' as payment_date""");
        String settings = "sources: {shop: {location: '" + database.url + "', decimal_mark: comma, date_order: %s,"
                + " tables: {payment: {query: 'select * from pos; -- as typed in psql'}}}}";
        fixture.writeSettings(settings.formatted("month-first"));
        fixture.loadSources(request -> request.accepting("column_drift"));
        fixture.writeSettings(settings.formatted("day-first"));
        load();

        assertThat(fetchRows("select payment_date_key, amount from dw.fact_payment where payment_id = 5000"))
                .containsExactly("20240403 | 2.99");
    }

    @Test
    void remappedColumnIsReadAgain() {
        database.sql.execute("alter table payment add kind text default 'deposit'");
        String settings =
                "sources: {shop: {location: '" + database.url + "', tables: {payment: {columns: {%s: kind}}}}}";
        fixture.writeSettings(settings.formatted("payment_method"));
        load();
        fixture.writeSettings(settings.formatted("payment_type"));
        fixture.loadSources(request -> request.accepting("column_drift"));

        // payment_method is now absent from the source, so it keeps its stored value.
        assertThat(fetchRows("select distinct payment_method, payment_type, revenue from dw.fact_payment"))
                .containsExactly("deposit | deposit | 0.00");
    }

    @Test
    void selectPrivilegeIsSufficient() {
        String reader = "reader_" + database.sql.fetchValue("select current_database()");
        database.sql.execute(
                "create role " + reader + " login password 'secret'; grant select on customer, payment to " + reader);
        fixture.writeSettings("sources: {shop: {location: '"
                + database.url.replaceFirst("user=\\w+&password=\\w+", "user=" + reader + "&password=secret") + "'}}");
        database.sql.execute("update payment set amount = 5 where payment_id = 7");

        load();

        assertPaymentsMatchTheSource();
    }
}
