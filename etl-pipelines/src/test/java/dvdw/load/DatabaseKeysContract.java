package dvdw.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** With keys that are not their own ids, a load finds every change in a database, and reads few other rows. */
public abstract class DatabaseKeysContract extends WarehouseTestBase {
    protected abstract String getSourceUrl();

    protected abstract void executeInSource(String sql) throws SQLException;

    /** A relation with the numbers from 1 to 2,000 in its column {@code seq}. */
    protected abstract String getSequence();

    /** Creates 2,000 payments of 1.00, of which only the last is at the watermark. */
    protected void createPayments(String keyType, String keyExpression) throws SQLException {
        executeInSource("""
                create table payment (
                    seq integer, till char(4), payment_id %s, customer_id varchar(9), amount decimal(5, 2),
                    payment_date timestamp null, last_update timestamp null, rental_id varchar(9));
                insert into payment
                select seq, concat('T', seq %% 2), %s, 'M-00041', 1, '2024-05-01', '2024-05-01', null from %s;
                update payment set last_update = '2024-05-02' where seq = 2000""".formatted(keyType, keyExpression, getSequence()));
    }

    protected LoadResult loadSource(String settings) {
        fixture.writeSettings("sources: {shop: {location: '" + getSourceUrl() + "', " + settings + "}}");
        return fixture.loadSources(request -> request);
    }

    protected void assertChangesAreFound(String settings, String lateKey) throws SQLException {
        assertThat(getRowCounts(loadSource(settings), "payment")).startsWith(2000L, 2000L);

        executeInSource("""
                insert into payment values (2001, 'T1', %s, 'M-00041', 100, '2024-05-01', '2024-05-01', null);
                update payment set amount = 11 where seq = 700;
                update payment set amount = 1.5, last_update = '2024-05-03' where seq = 800;
                delete from payment where seq = 900""".formatted(lateKey));

        List<Long> counts = getRowCounts(loadSource(settings), "payment");
        assertThat(counts.getFirst()).as("read").isBetween(3L, 10L);
        assertThat(List.of(counts.get(1), counts.get(4))).as("loaded, deleted").containsExactly(3L, 1L);
        assertThat(fetchRevenue()).isEqualTo("2000 | 2109.50");
        assertThat(getRowCounts(loadSource(settings), "payment")).containsOnly(0L);
    }

    @Test
    void findsChangesByCompositeKey() throws SQLException {
        createPayments("integer", "floor((seq + 1) / 2)");

        assertChangesAreFound("tables: {payment: {columns: {payment_id: [till, payment_id]}}}", "5000");

        assertThat(fetchRows("select payment_code from dw.fact_payment where amount > 1 order by amount"))
                .containsExactly("T0/400", "T0/350", "T1/5000");
    }
}
