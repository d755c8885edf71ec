package dvdw.cli.load;

import dvdw.cli.command.OptionSyntax;
import dvdw.load.LoadListener;
import dvdw.warehouse.Remedy;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Optional;

/** Shows a load's progress on one terminal line. It writes none to a pipe or a file. */
final class ProgressReporter implements LoadListener, AutoCloseable {
    private static final int LINE_WIDTH = 60;

    private final PrintWriter err;
    // Java cannot detect whether standard error is a terminal, so the launcher sets this property.
    private final boolean isTerminal = Boolean.getBoolean("dvdw.terminal");
    private String stepName = "";
    private long totalRowCount;

    ProgressReporter(PrintWriter err) {
        this.err = err;
    }

    @Override
    public Optional<String> formatRemedy(Remedy remedy) {
        return OptionSyntax.formatOption(remedy);
    }

    @Override
    public void onSourceWait(String message) {
        err.println(message);
    }

    @Override
    public synchronized void onStepStart(String name) {
        stepName = name;
        onRowsRead(0);
    }

    @Override
    public synchronized void onRowsRead(int rowCount) {
        totalRowCount += rowCount;
        replaceLine(
                totalRowCount == 0
                        ? stepName
                        : String.format(Locale.ROOT, "%,d rows read; %s", totalRowCount, stepName));
    }

    @Override
    public void close() {
        replaceLine("");
    }

    private void replaceLine(String text) {
        if (isTerminal) {
            err.print("\r" + text + " ".repeat(Math.max(0, LINE_WIDTH - text.length())) + "\r");
            err.flush();
        }
    }
}
