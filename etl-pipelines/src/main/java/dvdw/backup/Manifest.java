package dvdw.backup;

import static java.util.stream.Collectors.joining;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Migrations;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.flywaydb.core.api.MigrationVersion;
import org.jooq.DSLContext;

/**
 * A backup's first entry. One entry per file of the home follows, then one per table, in this order.
 *
 * @param migrations the versioned migrations of the warehouse that it came from, in the order of application
 */
record Manifest(List<MigrationVersion> migrations, List<String> tables, HomeFiles homeFiles) {
    static final String ENTRY_NAME = "dvdw-backup.properties";

    private static final MigrationVersion FIRST_RELEASE_VERSION = MigrationVersion.fromVersion("15");
    private static final Pattern VERSION_LIST = Pattern.compile("\\d+([.,]\\d+)*");
    private static final String NO_HOME_FILES_WARNING = "This backup is from dvdw 0.1.0, which omitted dvdw.yaml,"
            + " checks/ and jobs/. Copy them from the original home before the next load, or it may publish what the"
            + " original blocked.";

    static Manifest of(Connection snapshot, HomeFiles homeFiles) throws SQLException {
        return new Manifest(
                new Migrations(snapshot).fetchAppliedVersions(),
                fetchTables(Warehouse.dslContext(snapshot)),
                homeFiles);
    }

    static List<String> fetchTables(DSLContext sql) {
        return sql.fetch(SqlFile.of(Manifest.class, "tables.sql").toSql()).getValues(0, String.class);
    }

    static Optional<Manifest> read(InputStream in, List<MigrationVersion> availableVersions) throws IOException {
        var properties = new Properties();
        properties.load(in);
        String versionList = properties.getProperty("migrations", properties.getProperty("schema_version", ""));
        if (!VERSION_LIST.matcher(versionList).matches()) {
            return Optional.empty();
        }
        List<MigrationVersion> versions = Migrations.parseVersions(versionList);
        return Optional.of(new Manifest(
                properties.containsKey("migrations") ? versions : inferVersions(versions.getLast(), availableVersions),
                getLines(properties, "tables"),
                new HomeFiles(
                        getLines(properties, "home_files"),
                        getLines(properties, "executable_files"),
                        properties.containsKey("home_files")
                                ? getLines(properties, "warnings")
                                : List.of(NO_HOME_FILES_WARNING))));
    }

    private static List<String> getLines(Properties properties, String key) {
        return properties.getProperty(key, "").lines().toList();
    }

    /** The first release recorded only the highest version, which is a custom migration's if there was one. */
    private static List<MigrationVersion> inferVersions(MigrationVersion highest, List<MigrationVersion> available) {
        if (highest.compareTo(FIRST_RELEASE_VERSION) > 0 && highest.compareTo(Migrations.FIRST_CUSTOM_VERSION) < 0) {
            throw Failure.usage("The backup has a custom migration V" + highest + ", and versions below "
                    + Migrations.FIRST_CUSTOM_VERSION + " belong to releases. Restore it with the build that wrote it,"
                    + " then renumber that migration as CHANGELOG.md describes.");
        }
        Stream<MigrationVersion> earlier = available.stream()
                .filter(version -> version.compareTo(highest) < 0)
                .filter(version -> version.compareTo(FIRST_RELEASE_VERSION) <= 0
                        || version.compareTo(Migrations.FIRST_CUSTOM_VERSION) >= 0);
        return Stream.concat(earlier, Stream.of(highest)).toList();
    }

    void write(OutputStream out) throws IOException {
        var properties = new Properties();
        // By this the first release recognises a backup that it cannot restore.
        properties.setProperty("schema_version", Collections.max(migrations).toString());
        properties.setProperty(
                "migrations",
                migrations.stream().map(MigrationVersion::toString).collect(joining(",")));
        properties.setProperty("tables", String.join("\n", tables));
        properties.setProperty("home_files", String.join("\n", homeFiles.paths()));
        properties.setProperty("executable_files", String.join("\n", homeFiles.executablePaths()));
        properties.setProperty("warnings", String.join("\n", homeFiles.warnings()));
        properties.store(out, "A dvdw backup. Use: dvdw restore FILE");
    }

    static String getEntryName(String table) {
        return table + ".csv";
    }
}
