package dvdw.cli.logging;

import dvdw.cli.command.WarehouseCommand;
import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Logs one command to its home. Only dvdw's own records are logged: libraries log URLs and SQL, which may contain secrets. */
public final class CommandLog implements AutoCloseable {
    private static final Logger LOGGER = Logger.getLogger("dvdw");

    private @Nullable HomeLogHandler handler;

    /** Executes the parsed command. Its arguments are not logged, because they may contain secrets. */
    public int executeWithLogging(CommandLine.ParseResult parseResult) {
        CommandLine.ParseResult subcommand = parseResult.subcommand();
        if (subcommand == null
                || subcommand.isUsageHelpRequested()
                || !(subcommand.commandSpec().userObject() instanceof WarehouseCommand command)) {
            return new CommandLine.RunLast().execute(parseResult);
        }
        String commandName = subcommand.commandSpec().name();
        try {
            attachHandler(new HomeLogHandler(command.getHome(), readSettings(command), commandName));
        } catch (Failure e) {
            attachHandler(new HomeLogHandler(command.getHome(), LogSettings.DEFAULT, commandName));
            throw new CommandLine.ExecutionException(
                    subcommand.commandSpec().commandLine(), "Invalid logging settings", e);
        }
        long startNanos = System.nanoTime();
        LOGGER.fine("started");
        int exitCode = new CommandLine.RunLast().execute(parseResult);
        LOGGER.info(() ->
                "done in " + Duration.ofNanos(System.nanoTime() - startNanos).toMillis() + " ms");
        return exitCode;
    }

    private static LogSettings readSettings(WarehouseCommand command) {
        Setting section;
        try {
            section = command.readSettings().get("logging");
        } catch (Failure e) {
            // A command that needs dvdw.yaml reports its errors, and `status` must work without it.
            return LogSettings.DEFAULT;
        }
        return LogSettings.from(section);
    }

    private void attachHandler(HomeLogHandler newHandler) {
        handler = newHandler;
        LOGGER.setLevel(Level.FINE);
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(newHandler);
    }

    /** Returns the log directory if the stack trace was written there: for an expected error, only at level debug. */
    public Optional<Path> logError(String message, Exception error, boolean isExpected) {
        // A usage error, such as another program's directory given as --home, creates no log there.
        boolean isUsageError = error instanceof Failure failure && failure.kind() == Failure.Kind.USAGE;
        if (handler == null || (isUsageError && !Files.isDirectory(handler.getLogDirectory()))) {
            return Optional.empty();
        }
        handler.publish(new LogRecord(Level.SEVERE, message));
        var stackTrace = new StringWriter();
        error.printStackTrace(new PrintWriter(stackTrace));
        boolean isWritten =
                handler.tryWrite(new LogRecord(isExpected ? Level.FINE : Level.SEVERE, stackTrace.toString()));
        return isWritten ? Optional.of(handler.getLogDirectory()) : Optional.empty();
    }

    @Override
    public void close() {
        if (handler != null) {
            LOGGER.removeHandler(handler);
        }
    }
}
