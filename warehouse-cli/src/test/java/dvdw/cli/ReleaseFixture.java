package dvdw.cli;

import dvdw.server.TestPostgres;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** What a released dvdw stored, as {@code src/test/releases/create-fixture} recorded it. */
record ReleaseFixture(Path directory) {
    private static final Path ROOT = Path.of("src/test/releases");

    static final ReleaseFixture FIRST = new ReleaseFixture(ROOT.resolve("schema-15"));

    static List<ReleaseFixture> listAll() throws IOException {
        try (var entries = Files.list(ROOT)) {
            return entries.filter(Files::isDirectory)
                    .sorted()
                    .map(ReleaseFixture::new)
                    .toList();
        }
    }

    Path backupFile() {
        return directory.resolve("backup.zip");
    }

    /** The URL of a new database with the release's schema, migration history and rows. */
    String createDatabase() throws IOException, SQLException {
        String url = TestPostgres.createDatabase();
        try (var dump = new GZIPInputStream(Files.newInputStream(directory.resolve("warehouse.sql.gz")));
                var connection = DriverManager.getConnection(url + "&preferQueryMode=simple");
                var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(new String(dump.readAllBytes(), StandardCharsets.UTF_8));
        }
        return url;
    }
}
