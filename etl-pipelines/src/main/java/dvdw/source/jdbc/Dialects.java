package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;

/** Selects the dialect for a JDBC URL. */
final class Dialects {
    private Dialects() {}

    static Dialect of(SourceSettings settings) {
        String location = settings.location();
        if (location.startsWith("jdbc:postgresql:")) {
            return new PostgresDialect();
        }
        if (location.startsWith("jdbc:mysql:") || location.startsWith("jdbc:mariadb:")) {
            return new MySqlDialect();
        }
        throw Failure.usage(settings.redactedLocation() + " is not a supported URL. A database URL starts with"
                + " jdbc:postgresql:, jdbc:mysql: or jdbc:mariadb:, as in"
                + " jdbc:postgresql://localhost/shop. Export any other database as CSV.");
    }
}
