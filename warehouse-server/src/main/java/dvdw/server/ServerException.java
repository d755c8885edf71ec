package dvdw.server;

/** The embedded server could not be created, started, used or stopped. The message is meant for the user. */
public final class ServerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        /** The class path has no PostgreSQL binaries for this operating system and processor. */
        UNSUPPORTED_PLATFORM,
        INITDB_FAILED,
        START_FAILED,
        /** The server was still starting or stopping after {@link EmbeddedServer#TIMEOUT}. */
        TIMED_OUT,
        IN_USE_ON_ANOTHER_HOST,
        /** The data directory belongs to another major version of PostgreSQL. */
        INCOMPATIBLE_VERSION,
        /** The data directory was moved or copied while its server was running. */
        DIRECTORY_MOVED,
        /** An I/O error, an SQL error or an interrupt, which is the cause. */
        OPERATION_FAILED
    }

    private final Reason reason;

    ServerException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    ServerException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
        this.reason = Reason.OPERATION_FAILED;
    }

    public Reason reason() {
        return reason;
    }
}
