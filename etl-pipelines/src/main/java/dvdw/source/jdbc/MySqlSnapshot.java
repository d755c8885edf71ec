package dvdw.source.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** MySQL cannot share a snapshot between connections, so all reads are serialized on one. */
record MySqlSnapshot(Connection connection) implements Snapshot {
    @Override
    public synchronized <T> T read(Work<T> work) throws SQLException {
        return work.run(connection);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
