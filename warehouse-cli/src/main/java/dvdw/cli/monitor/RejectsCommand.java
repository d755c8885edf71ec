package dvdw.cli.monitor;

import dvdw.api.rejects.RejectEntry;
import dvdw.api.rejects.RejectFilter;
import dvdw.api.rejects.RejectService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rejects",
        description = "List or dismiss the rejected rows and values that have not been corrected.",
        footer = {
            "  dvdw rejects",
            "  dvdw rejects payment --format csv > rejects.csv",
            "  dvdw rejects --dismiss 17 18",
            "  dvdw rejects --dismiss payment"
        })
public final class RejectsCommand extends WarehouseCommand {
    private static final int ROWS_PER_OUTPUT_CHECK = 1_000;

    @Parameters(
            paramLabel = "TABLE|ID",
            description = "List only this source table's entries. With --dismiss, a table or entry ids.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--all", description = "List the entries of all batches, including closed and dismissed ones.")
    private boolean includesResolved;

    @Option(
            names = "--dismiss",
            description =
                    "Accept the metrics without these rows. This is recorded, and applies if they are read again.")
    private boolean shouldDismiss;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        if (shouldDismiss) {
            dismissEntries();
        } else {
            listEntries((includesResolved ? RejectFilter.ALL : RejectFilter.OPEN)
                    .withTable(arguments.isEmpty() ? null : parseTable()));
        }
    }

    private void listEntries(RejectFilter filter) {
        try (Warehouse warehouse = openWarehouse()) {
            List<OutputColumn<RejectEntry>> columns = listColumns(new CellFormatter(warehouse.zone()));
            new RejectService(warehouse)
                    .streamEntries(
                            filter,
                            entries ->
                                    OutputColumn.printRows(format, getOut(), columns, takeUntilOutputCloses(entries)));
        }
    }

    /** {@code checkError} flushes, so it is not called for every row. */
    private Stream<RejectEntry> takeUntilOutputCloses(Stream<RejectEntry> entries) {
        return entries.gather(Gatherers.windowFixed(ROWS_PER_OUTPUT_CHECK))
                .takeWhile(_ -> !getOut().checkError())
                .flatMap(List::stream);
    }

    private static List<OutputColumn<RejectEntry>> listColumns(CellFormatter cells) {
        return List.of(
                new OutputColumn<>("batch", RejectEntry::batchId),
                new OutputColumn<>("table", RejectEntry::table),
                new OutputColumn<>("place", RejectEntry::extractName),
                new OutputColumn<>("line", RejectEntry::line),
                new OutputColumn<>("kind", entry -> entry.kind().getCode()),
                new OutputColumn<>("reason", RejectEntry::reason),
                new OutputColumn<>("raw_text", RejectEntry::rawText),
                new OutputColumn<>("closed_by", RejectEntry::closedBatchId),
                new OutputColumn<>("id", RejectEntry::id),
                new OutputColumn<>("dismissed_at", entry -> cells.formatTimestampToSecond(entry.dismissedAt())));
    }

    private void dismissEntries() {
        if (includesResolved || arguments.isEmpty()) {
            throw Failure.usage("--dismiss requires a table or entry ids, and cannot be combined with --all."
                    + " `dvdw rejects` lists the tables and ids.");
        }
        String table = arguments.stream().allMatch(argument -> argument.matches("\\d{1,18}")) ? null : parseTable();
        String user = System.getProperty("user.name");
        try (Warehouse warehouse = openWarehouse()) {
            var service = new RejectService(warehouse);
            long dismissedCount = table == null
                    ? service.dismissEntries(
                            arguments.stream().map(Long::valueOf).toList(), user, Clock.systemUTC())
                    : service.dismissTable(table, user, Clock.systemUTC());
            getOut().println("Dismissed " + dismissedCount + (dismissedCount == 1 ? " open entry." : " open entries."));
        }
    }

    private String parseTable() {
        if (arguments.size() > 1) {
            throw Failure.usage(
                    "Expected one table or, with --dismiss, only entry ids, but got: " + String.join(" ", arguments));
        }
        return RejectService.requireSourceTable(arguments.getFirst());
    }
}
