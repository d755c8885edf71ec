package dvdw.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.DatabaseKeysContract;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Adds the key types and collations of MySQL. */
abstract class MySqlKeysContract extends DatabaseKeysContract {
    @Override
    protected String getSequence() {
        return "seq_1_to_2000";
    }

    @Test
    void findsChangesByBinaryUuid() throws SQLException {
        createPayments("binary(16)", "unhex(md5(seq))");

        assertChangesAreFound("", "0xfffe0000000040008000000000000001");

        assertThat(fetchRows("select payment_code from dw.fact_payment where amount = 100"))
                .containsExactly("fffe0000-0000-4000-8000-000000000001");
    }

    @Test
    void findsChangesByTextKeyWhateverItsCollation() throws SQLException {
        createPayments("varchar(12) collate latin1_swedish_ci", "concat('Pé-', seq)");
        assertChangesAreFound("", "'Pé-5000 '");

        executeInSource(
                "update payment set payment_id = 'Pé-1  ' where seq = 1; update payment set payment_id = 'PE-2' where seq = 2");

        assertThat(getRowCounts(loadSource(""), "payment"))
                .element(4)
                .as("deleted")
                .isEqualTo(1L);
        assertThat(fetchRevenue()).isEqualTo("2000 | 2109.50");
    }
}
