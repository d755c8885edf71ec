package dvdw.cli.query;

import dvdw.analytics.Language;
import dvdw.analytics.report.ReportRequest;
import dvdw.api.report.ReportFiles;
import dvdw.api.report.ReportService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description =
                "Write the owner's report as report.html and report.xlsx, by default for the last complete month.",
        footer = {"  dvdw report", "  dvdw report --month 2016-07 --store 1 --contacts --language zh --out july/"})
public final class ReportCommand extends WarehouseCommand {
    @Mixin
    private ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--language",
            order = 8,
            paramLabel = "en|zh",
            description = "English or Simplified Chinese. Default: report.language in dvdw.yaml, else en.")
    private @Nullable Language language;

    @Option(
            names = "--out",
            order = 9,
            paramLabel = "DIR",
            description = "The output directory. Default: reports in the home.")
    private @Nullable Path outputDirectory;

    @Override
    public void run() {
        var service = new ReportService(readSettings(), getErr()::println);
        ReportRequest defaults = service.getDefaultRequest();
        try (Warehouse warehouse = openWarehouse()) {
            ReportRequest request = defaults.about(scope.month, scope.resolveStoreId(warehouse), scope.asOf)
                    .withLanguage(Objects.requireNonNullElse(language, defaults.language()))
                    .includingContacts(scope.withContacts);
            ReportFiles files =
                    service.writeReport(warehouse, request, getHome(), Optional.ofNullable(outputDirectory));
            getErr().println("The report on " + files.month() + " is ready, with "
                    + files.workbook().getFileName() + " beside it.");
            getOut().println(files.page());
        }
    }
}
