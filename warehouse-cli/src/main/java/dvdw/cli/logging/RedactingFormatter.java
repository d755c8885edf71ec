package dvdw.cli.logging;

import dvdw.warehouse.UrlRedactor;
import java.time.temporal.ChronoUnit;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;

/** Formats a record as {@code TIMESTAMP LEVEL COMMAND: MESSAGE}, without credentials or control characters. */
final class RedactingFormatter extends Formatter {
    private final String commandName;

    RedactingFormatter(String commandName) {
        this.commandName = commandName;
    }

    @Override
    public String format(LogRecord logRecord) {
        // Continuation lines are indented, so that source text cannot forge a record.
        String message = UrlRedactor.redactCredentials(logRecord.getMessage())
                .strip()
                .replaceAll("\\R", "\n    ")
                .replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
        return logRecord.getInstant().truncatedTo(ChronoUnit.MILLIS) + " " + LogLevel.of(logRecord.getLevel()) + " "
                + commandName + ": " + message + "\n";
    }
}
