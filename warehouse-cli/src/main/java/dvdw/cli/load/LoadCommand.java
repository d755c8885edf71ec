package dvdw.cli.load;

import dvdw.api.load.AsOf;
import dvdw.api.load.DayRange;
import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.SourcePreview;
import dvdw.api.load.SourcePreview.ColumnPreview;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.cli.simulation.SimulatedSources;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.settings.SettingsFile;
import dvdw.staging.TableLoadResult;
import dvdw.staging.deletion.DeletionPolicy;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        description = "Load a directory, a file or a database; with no SOURCE, the sources in dvdw.yaml.",
        footer = {
            "  dvdw load my-export/",
            "  dvdw load 'jdbc:postgresql://localhost/sakila?user=me'",
            "  dvdw load march/ --append",
            "  dvdw load --from 2024-03-01 --to 2024-03-07"
        })
public final class LoadCommand extends WarehouseCommand {
    @Mixin
    private SourceOptions sourceOptions = new SourceOptions();

    @Option(names = "--append", description = "SOURCE continues the business that this warehouse already contains.")
    private boolean append;

    @Option(
            names = "--as-of",
            paramLabel = "DAY|TIME",
            description =
                    "When the source was exported; a day means its end. Undated changes take effect just after it."
                            + " Default: the date in the file's or directory's name, else the newest rental, return or payment.")
    private @Nullable String asOf;

    @Option(
            names = "--from",
            paramLabel = "DAY",
            description = "Backfill: extract rentals and payments again from this day.")
    private @Nullable LocalDate firstDay;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day of the backfill, which is included.")
    private @Nullable LocalDate lastDay;

    @Option(
            names = "--deletions",
            paramLabel = "apply|keep",
            description =
                    "Delete the rows that are missing from a source even above load.delete_limit, or keep them all.")
    private DeletionPolicy.Choice deletions = DeletionPolicy.Choice.CHECK;

    @Option(
            names = "--accept",
            paramLabel = "CHECK",
            split = ",",
            description = "Publish although this check blocks. It is recorded.")
    private Set<String> acceptedChecks = new HashSet<>();

    @Option(names = "--preview", description = "Show how each table would be read, and load nothing.")
    private boolean isPreview;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        try (var simulatedSources = SimulatedSources.start(getHome())) {
            var service =
                    new LoadService(SettingsFile.of(getHome(), simulatedSources.getVariables()), Clock.systemUTC());
            if (isPreview) {
                printPreview(service.previewSources(sourceOptions.toSelection()));
            } else {
                printResult(runLoad(service));
            }
        }
    }

    private LoadResult runLoad(LoadService service) {
        LoadRequest request = service.createRequest(new LoadParameters(
                sourceOptions.toSelection(), append, parseAsOf(), createBackfillRange(), deletions, acceptedChecks));
        try (Warehouse warehouse = openOrCreateWarehouse();
                var progress = new ProgressReporter(getErr())) {
            return service.load(warehouse, request, progress);
        }
    }

    private Optional<AsOf> parseAsOf() {
        try {
            return Optional.ofNullable(asOf).map(AsOf::parse);
        } catch (DateTimeException e) {
            throw Failure.usage(
                    "--as-of \"" + asOf + "\" is not a day or a time, such as 2024-03-01 or 2024-03-01T18:30.");
        }
    }

    private Optional<DayRange> createBackfillRange() {
        if (firstDay == null && lastDay == null) {
            return Optional.empty();
        }
        if (firstDay == null || lastDay == null) {
            throw Failure.usage("A backfill needs both --from and --to.");
        }
        return Optional.of(new DayRange(firstDay, lastDay));
    }

    private void printResult(LoadResult result) {
        format.printRows(
                getOut(),
                List.of("table", "read", "loaded", "unchanged", "rejected", "deleted"),
                result.tables().stream().map(LoadCommand::toResultRow).toList());
        getOut().flush();
        result.warnings().forEach(getErr()::println);
        getErr().println("Published batch " + result.batchId() + ".");
    }

    private static List<Object> toResultRow(TableLoadResult result) {
        return List.of(
                result.table(),
                result.read(),
                result.loaded(),
                result.unchanged(),
                result.rejected(),
                result.deleted());
    }

    private void printPreview(SourcePreview preview) {
        format.printRows(
                getOut(),
                List.of("table", "place", "column", "values", "unreadable", "written", "read_as"),
                preview.columns().stream().map(LoadCommand::toPreviewRow).toList());
        getOut().flush();
        preview.warnings().forEach(getErr()::println);
        getErr().println("Counted in the first " + SourcePreview.SAMPLE_SIZE
                + " rows of each table. Nothing was loaded.");
    }

    private static List<@Nullable Object> toPreviewRow(ColumnPreview preview) {
        return Arrays.asList(
                preview.table(),
                preview.extractName(),
                preview.column(),
                preview.validCount(),
                preview.invalidCount(),
                preview.rawExample(),
                preview.parsedExample());
    }
}
