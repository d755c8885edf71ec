package dvdw.load;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import dvdw.source.spi.BackfillInterval;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class PostgresKeysTest extends DatabaseKeysContract {
    private final String url = TestPostgres.createDatabase();

    @Override
    protected String getSourceUrl() {
        return url;
    }

    @Override
    protected void executeInSource(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url)) {
            connection.createStatement().execute(sql);
        }
    }

    @Override
    protected String getSequence() {
        return "generate_series(1, 2000) as seq";
    }

    @Test
    void findsChangesByUuid() throws SQLException {
        createPayments("uuid", "md5(seq::text)::uuid");

        assertChangesAreFound("", "md5('late')::uuid");
    }

    @Test
    void findsChangesByLocalIntegerKey() throws SQLException {
        createPayments("integer", "seq");

        assertChangesAreFound("local_keys: [payment]", "5000");

        assertThat(fetchRows("select payment_code from dw.fact_payment where amount = 100"))
                .containsExactly("5000");
    }

    @Test
    void tracksRejectedAndBackfilledRowsAndRespelledKeys() throws SQLException {
        createPayments("text", "'P-' || seq");
        executeInSource("""
                update payment set amount = null where seq in (1, 2);
                update payment set payment_id = '7' where seq = 7;
                insert into payment select 0, till, '007', customer_id, 1, payment_date, last_update from payment where seq = 7""");
        loadSource("");
        executeInSource("""
                update payment set amount = null where seq = 3;
                delete from payment where seq in (0, 1);
                insert into payment values (2001, 'T1', 'P-2001', 'M-00041', 100, '2024-04-01', '2024-04-01')""");
        LocalDate day = LocalDate.parse("2024-04-01");
        fixture.loadSources(request -> request.during(BackfillInterval.ofDays(day, day, ZoneOffset.UTC)));
        assertThat(fetchRevenue()).isEqualTo("1999 | 2098.00");
        executeInSource("delete from payment where seq = 2001");

        loadSource("");

        assertThat(fetchRevenue()).isEqualTo("1998 | 1998.00");
        String openErrors = "select etl.key_code('payment', row_key) from etl.open_error order by 1";
        assertThat(fetchRows(openErrors)).containsExactly("P-2", "P-3");

        executeInSource("delete from payment where seq in (3, 7)");
        loadSource("");

        assertThat(fetchRevenue()).isEqualTo("1996 | 1996.00");
        assertThat(fetchRows(openErrors)).containsExactly("P-2");
    }

    @Test
    void severalWorkersReadEachBucketOnce() throws SQLException {
        executeInSource("""
                create table actor as
                select 'A-' || seq as actor_id, 'Ann' as first_name, 'Lee' as last_name
                from generate_series(1, 33000) as seq""");
        fixture.writeSettings("{load: {workers: 2}, sources: {shop: {location: '" + url + "'}}}");

        assertThat(getRowCounts(fixture.loadSources(request -> request), "actor"))
                .startsWith(33000L, 33000L);
        assertThat(getRowCounts(fixture.loadSources(request -> request), "actor"))
                .containsOnly(0L);
    }

    @Test
    void findsChangesAcrossAChangeOfTheKeyType() throws SQLException {
        createPayments("integer", "seq");
        loadSource("");
        executeInSource("alter table payment alter payment_id type text; delete from payment where seq = 1");
        LoadResult result = fixture.loadSources(request -> request.accepting("column_drift"));
        assertThat(getRowCounts(result, "payment")).containsExactly(1999L, 0L, 1999L, 0L, 1L);

        executeInSource("delete from payment where seq = 2");
        loadSource("");

        assertThat(fetchRevenue()).isEqualTo("1998 | 1998.00");
    }
}
