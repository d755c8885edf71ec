package dvdw.cli.logging;

import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/**
 * Opens a {@link FileHandler} for each record. One that stays open locks {@code dvdw.0.log}, so that while the console
 * runs, every other command would log to {@code dvdw.0.log.1}. It also creates its files with the default permissions.
 */
final class HomeLogHandler extends Handler {
    private final Home home;
    private final LogSettings settings;

    HomeLogHandler(Home home, LogSettings settings, String commandName) {
        this.home = home;
        this.settings = settings;
        setLevel(settings.level().toJulLevel());
        setFormatter(new RedactingFormatter(commandName));
    }

    Path getLogDirectory() {
        return home.directory().resolve("logs");
    }

    @Override
    public void publish(LogRecord logRecord) {
        tryWrite(logRecord);
    }

    /** Returns whether the record was written. */
    synchronized boolean tryWrite(LogRecord logRecord) {
        // A command that only reads a warehouse through --db must not create a home.
        if (!isLoggable(logRecord) || !Files.isDirectory(home.directory())) {
            return false;
        }
        try {
            home.create();
            // Messages quote source rows.
            Path directory = FilePermissions.restrictToOwner(Files.createDirectories(getLogDirectory()));
            appendRecord(directory, logRecord);
            try (var logFiles = Files.newDirectoryStream(directory, "dvdw.*.log{,.[0-9]}")) {
                for (Path logFile : logFiles) {
                    FilePermissions.restrictToOwner(logFile);
                }
            }
            return true;
        } catch (IOException | Failure e) {
            // An unwritable log must not fail the command.
            return false;
        }
    }

    private void appendRecord(Path directory, LogRecord logRecord) throws IOException {
        String pattern = directory.toString().replace("%", "%%") + "/dvdw.%g.log";
        var fileHandler = new FileHandler(pattern, settings.getMaxFileBytes(), settings.fileCount(), true);
        try {
            fileHandler.setEncoding("UTF-8");
            fileHandler.setFormatter(getFormatter());
            fileHandler.publish(logRecord);
        } finally {
            fileHandler.close();
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
