package dvdw.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** One real PostgreSQL for all tests of a run: embedded, or a container with {@code -Dtest.postgres=container}. */
public final class TestPostgres {
    private static final AtomicInteger DATABASE_COUNT = new AtomicInteger();
    private static final UnaryOperator<String> URL_BUILDER =
            "container".equals(System.getProperty("test.postgres")) ? startContainer() : startEmbeddedServer();

    private TestPostgres() {}

    /** The JDBC URL, with credentials, of a new empty database. */
    public static String createDatabase() {
        return createFromTemplate("template1");
    }

    /** The JDBC URL of a new copy of the database at {@code url}, which must have no open connections. */
    public static String copyDatabase(String url) {
        return createFromTemplate(getName(url));
    }

    /** Frees the disk space of a database, which adds up over thousands of them. */
    public static void dropDatabase(String url) {
        execute("drop database if exists " + getName(url) + " with (force)");
    }

    private static String getName(String url) {
        return url.substring(url.lastIndexOf('/') + 1, url.indexOf('?'));
    }

    private static String createFromTemplate(String template) {
        String name = "test_" + DATABASE_COUNT.incrementAndGet();
        execute("create database " + name + " template " + template + " strategy file_copy");
        return URL_BUILDER.apply(name);
    }

    private static void execute(String sql) {
        try (Connection connection = DriverManager.getConnection(URL_BUILDER.apply("test"));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static UnaryOperator<String> startEmbeddedServer() {
        try {
            Path directory = Files.createTempDirectory("dvdw-test-postgres");
            EmbeddedServer server = EmbeddedServer.open(directory);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.close();
                FileUtils.deleteQuietly(directory.toFile());
            }));
            try (Connection admin = server.connectAsSuperuser();
                    var statement = admin.createStatement()) {
                // Test data needs no durability.
                statement.execute("alter system set fsync = off");
                statement.execute("alter system set autovacuum = off");
                statement.execute("select pg_reload_conf()");
            }
            String url = server.ensureDatabase("test");
            return name -> url.replace("/test?", "/" + name + "?");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("resource") // Testcontainers removes the container when the run ends.
    private static UnaryOperator<String> startContainer() {
        var container = new PostgreSQLContainer("postgres:18").withDatabaseName("test");
        container.start();
        return name -> "jdbc:postgresql://" + container.getHost() + ":" + container.getFirstMappedPort() + "/" + name
                + "?user=" + container.getUsername() + "&password=" + container.getPassword();
    }
}
