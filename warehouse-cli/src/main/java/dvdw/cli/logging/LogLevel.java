package dvdw.cli.logging;

import java.util.logging.Level;
import java.util.stream.Stream;

/** The values of {@code logging.level}, which are also the labels in the log. */
enum LogLevel {
    OFF(Level.OFF),
    ERROR(Level.SEVERE),
    WARNING(Level.WARNING),
    INFO(Level.INFO),
    DEBUG(Level.FINE);

    @SuppressWarnings("ImmutableEnumChecker") // A Level's name and value never change.
    private final Level level;

    LogLevel(Level level) {
        this.level = level;
    }

    static LogLevel of(Level level) {
        return Stream.of(values())
                .filter(candidate -> candidate.level.equals(level))
                .findAny()
                .orElse(DEBUG);
    }

    Level toJulLevel() {
        return level;
    }
}
