package dvdw.warehouse;

import dvdw.server.EmbeddedServer;
import dvdw.server.ServerException;
import dvdw.warehouse.jdbc.PostgresProperties;
import java.nio.file.Path;

/**
 * An open {@link EmbeddedServer} whose errors are {@link Failure}s. No other class catches {@link ServerException}: the
 * JVM loads a caught type when it verifies the class, and {@code warehouse-server} is an optional dependency.
 */
public final class ServerHandle implements AutoCloseable {
    private final EmbeddedServer server;

    private ServerHandle(EmbeddedServer server) {
        this.server = server;
    }

    /** Creates, starts or recovers the server in {@code directory}, as needed. */
    public static ServerHandle open(Path directory) {
        try {
            return new ServerHandle(EmbeddedServer.open(directory));
        } catch (ServerException e) {
            throw createFailure(e);
        }
    }

    /** Only a warehouse can move to an external server or be restored from a backup, so only its errors say so. */
    static ServerHandle openForWarehouse(Home home) {
        try {
            return new ServerHandle(EmbeddedServer.open(home.create().serverDirectory()));
        } catch (ServerException e) {
            Failure failure = createFailure(e);
            throw switch (e.reason()) {
                case UNSUPPORTED_PLATFORM, INITDB_FAILED, START_FAILED, IN_USE_ON_ANOTHER_HOST ->
                    failure.withRemedy("Or use an external PostgreSQL server", Parameter.DATABASE_URL);
                case INCOMPATIBLE_VERSION ->
                    failure.withRemedy("Give each of the two commands its own home", Parameter.HOME);
                case TIMED_OUT, DIRECTORY_MOVED, OPERATION_FAILED -> failure;
            };
        }
    }

    /** Creates the database if it is missing, and returns its JDBC URL. That contains the password: never log it. */
    public String ensureDatabase(String name) {
        try {
            return server.ensureDatabase(name, PostgresProperties.create());
        } catch (ServerException e) {
            throw createFailure(e);
        }
    }

    public void dropDatabase(String name) {
        try {
            server.dropDatabase(name);
        } catch (ServerException e) {
            throw createFailure(e);
        }
    }

    /** Closing the last handle, in any process, stops the server. */
    @Override
    public void close() {
        try {
            server.close();
        } catch (ServerException e) {
            throw createFailure(e);
        }
    }

    private static Failure createFailure(ServerException cause) {
        return Failure.failed(String.valueOf(cause.getMessage()), cause);
    }
}
