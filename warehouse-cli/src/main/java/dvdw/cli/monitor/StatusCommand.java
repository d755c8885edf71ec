package dvdw.cli.monitor;

import dvdw.api.rejects.OpenRejectCount;
import dvdw.api.rejects.RejectService;
import dvdw.api.status.StatusOverview;
import dvdw.api.status.StatusService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Show recent batches and job runs, open rejects, each table's watermark, and the slowest steps.",
        footer = {
            "  dvdw status",
            "  dvdw status jobs",
            "  dvdw status steps --run 12",
            "  dvdw status watermarks --format json"
        })
public final class StatusCommand extends WarehouseCommand {
    enum Section {
        BATCHES,
        JOBS,
        WATERMARKS,
        STEPS
    }

    private static final String OPEN_REJECTS_HEADING = "Open rejects, which the metrics exclude (see `dvdw rejects`)";

    @Parameters(
            arity = "0..1",
            paramLabel = "batches|jobs|watermarks|steps",
            description = "Show all rows of one section. Default for CSV and JSON: batches.")
    private @Nullable Section section;

    @Option(
            names = "--batch",
            paramLabel = "ID",
            description = "Show this batch's steps, slowest first. Default: the last batch.")
    private @Nullable Long batchId;

    @Option(names = "--run", paramLabel = "ID", description = "Show this job run's steps, in order.")
    private @Nullable Long jobRunId;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        boolean hasId = batchId != null || jobRunId != null;
        if ((batchId != null && jobRunId != null) || (hasId && section != null && section != Section.STEPS)) {
            throw Failure.usage("--batch and --run are mutually exclusive, and apply only to `dvdw status steps`.");
        }
        try (Warehouse warehouse = openWarehouse()) {
            var service = new StatusService(warehouse);
            var printer = new StatusPrinter(format, getOut(), new CellFormatter(warehouse.zone()));
            if (!hasId && section == null && format.isTable()) {
                printOverview(service.getOverview(), printer);
            } else {
                printSection(
                        hasId ? Section.STEPS : Objects.requireNonNullElse(section, Section.BATCHES), service, printer);
                warnOfOpenRejects(new RejectService(warehouse).listOpenCounts());
            }
        }
    }

    private void printSection(Section selected, StatusService service, StatusPrinter printer) {
        switch (selected) {
            case BATCHES -> printer.printBatches(service.listBatches());
            case JOBS -> printer.printJobRuns(service.listJobRuns());
            case WATERMARKS -> printer.printWatermarks(service.listWatermarks());
            case STEPS -> {
                if (jobRunId == null) {
                    printer.printBatchSteps(service.listBatchSteps(batchId));
                } else {
                    printer.printJobAttempts(service.listJobAttempts(jobRunId));
                }
            }
        }
    }

    /** Writes to standard error, so that standard output stays parseable. */
    private void warnOfOpenRejects(List<OpenRejectCount> counts) {
        if (!counts.isEmpty()) {
            getErr().println(counts.stream()
                    .map(count -> count.table() + " " + count.count() + " "
                            + count.kind().getCode())
                    .collect(Collectors.joining(", ", OPEN_REJECTS_HEADING + ": ", ".")));
        }
    }

    private void printOverview(StatusOverview overview, StatusPrinter printer) {
        printWithHeading("Batches, newest first", () -> printer.printBatches(overview.batches()));
        if (!overview.openRejectCounts().isEmpty()) {
            printWithHeading(OPEN_REJECTS_HEADING, () -> printer.printOpenRejects(overview.openRejectCounts()));
        }
        printWithHeading("Watermarks", () -> printer.printWatermarks(overview.watermarks()));
        printWithHeading(
                "Steps of the last batch, slowest first", () -> printer.printBatchSteps(overview.slowestSteps()));
        if (!overview.jobRuns().isEmpty()) {
            printWithHeading("Jobs, newest first", () -> printer.printJobRuns(overview.jobRuns()));
            printWithHeading("Steps of the last job", () -> printer.printJobAttempts(overview.lastJobAttempts()));
        }
    }

    private void printWithHeading(String heading, Runnable printTable) {
        getOut().println(heading);
        printTable.run();
        getOut().println();
    }
}
