package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Translates a source's zone into a value of PostgreSQL's {@code timezone} parameter. */
final class PostgresTimeZones {
    private static final String INVALID_PARAMETER_VALUE = "22023";

    private PostgresTimeZones() {}

    /** The connection must be in a transaction. */
    static String findName(Connection connection, SourceSettings settings) throws SQLException {
        ZoneId zone = settings.zone();
        if (zone.normalized() instanceof ZoneOffset offset) {
            // The server reads an offset by POSIX rules, where positive is west of Greenwich.
            int seconds = offset.getTotalSeconds();
            return seconds == 0 ? "UTC" : "UTC" + ZoneOffset.ofTotalSeconds(-seconds);
        }
        if (isAccepted(connection, zone.getId())) {
            return zone.getId();
        }
        // The server's tzdata may have only another name of the zone, such as Asia/Kolkata for Asia/Calcutta.
        for (String alias : ZoneId.getAvailableZoneIds()) {
            if (ZoneId.of(alias).getRules().equals(zone.getRules()) && isAccepted(connection, alias)) {
                return alias;
            }
        }
        throw Failure.usage(settings.redactedLocation() + " does not know the timezone " + zone
                + ". Update the server's tzdata, or set the source's timezone to a name in pg_timezone_names.");
    }

    private static boolean isAccepted(Connection connection, String name) throws SQLException {
        Savepoint savepoint = connection.setSavepoint();
        try (var statement = connection.createStatement()) {
            statement.execute("set local timezone = '" + name + "'");
            return true;
        } catch (SQLException e) {
            if (!INVALID_PARAMETER_VALUE.equals(e.getSQLState())) {
                throw e;
            }
            connection.rollback(savepoint);
            return false;
        }
    }
}
