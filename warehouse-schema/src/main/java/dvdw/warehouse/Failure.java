package dvdw.warehouse;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expected error. Its message says what happened, where, and what to do. It contains no command-line option or job
 * key: a front end adds its own syntax from {@link #remedies}.
 */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        /** An external error, which a retry may resolve. */
        FAILED(1),
        /** Invalid arguments or settings. */
        USAGE(2),
        /** The batch was refused because of its data. */
        REFUSED(3);

        private final int exitCode;

        Kind(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }

    private final Kind kind;
    private final String problem;
    private final transient List<Remedy> remedies;

    private Failure(Kind kind, String problem, List<Remedy> remedies, @Nullable Throwable cause) {
        super(formatMessage(problem, remedies, _ -> Optional.empty()), cause);
        this.kind = kind;
        this.problem = problem;
        this.remedies = remedies;
    }

    public static Failure of(Kind kind, String message) {
        return new Failure(kind, message, List.of(), null);
    }

    public static Failure failed(String message) {
        return of(Kind.FAILED, message);
    }

    public static Failure failed(String message, Throwable cause) {
        return new Failure(Kind.FAILED, message, List.of(), cause);
    }

    public static Failure usage(String message) {
        return of(Kind.USAGE, message);
    }

    public static Failure refused(String message) {
        return of(Kind.REFUSED, message);
    }

    public Failure withRemedy(String action, Parameter parameter) {
        return withRemedy(new Remedy(action, parameter, Optional.empty()));
    }

    public Failure withRemedy(String action, Parameter parameter, String value) {
        return withRemedy(new Remedy(action, parameter, Optional.of(value)));
    }

    private Failure withRemedy(Remedy remedy) {
        List<Remedy> all = Stream.concat(remedies.stream(), Stream.of(remedy)).toList();
        return new Failure(kind, problem, all, getCause());
    }

    public Kind kind() {
        return kind;
    }

    public List<Remedy> remedies() {
        return remedies;
    }

    /** The message without credentials, with each remedy in a front end's syntax, where it has one. */
    public String formatMessage(Function<Remedy, Optional<String>> syntax) {
        return UrlRedactor.redactCredentials(formatMessage(problem, remedies, syntax));
    }

    private static String formatMessage(
            String problem, List<Remedy> remedies, Function<Remedy, Optional<String>> syntax) {
        return Stream.concat(Stream.of(problem), remedies.stream().map(remedy -> remedy.format(syntax.apply(remedy))))
                .collect(joining("\n"));
    }

    /** A message that is safe to show or store: for an SQL error the server's own, without statement or credentials. */
    public static String describe(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            // A pool's timeout only wraps the reason why no connection could be made.
            boolean isWrapper =
                    cause instanceof SQLTransientConnectionException && cause.getCause() instanceof SQLException;
            if (cause instanceof Failure || (cause instanceof SQLException && !isWrapper)) {
                return UrlRedactor.redactCredentials(String.valueOf(cause.getMessage()));
            }
        }
        return UrlRedactor.redactCredentials(error.toString());
    }
}
