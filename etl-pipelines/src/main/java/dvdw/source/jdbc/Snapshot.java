package dvdw.source.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** A consistent, read-only snapshot of a source database. */
interface Snapshot extends AutoCloseable {
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    /** Thread-safe. Each caller has exclusive use of a connection, and may have to wait for one. */
    <T> T read(Work<T> work) throws SQLException;

    @Override
    void close() throws SQLException;
}
