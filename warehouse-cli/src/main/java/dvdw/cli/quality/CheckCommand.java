package dvdw.cli.quality;

import dvdw.api.check.CheckRun;
import dvdw.api.check.CheckService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.quality.CheckResult;
import dvdw.quality.CheckSummary;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Run the quality checks on the whole warehouse. Exits 3 if a blocking one fails.",
        footer = {"  dvdw check", "  dvdw check duplicate_customers --format csv > review.csv"})
public final class CheckCommand extends WarehouseCommand {
    @Parameters(arity = "0..1", paramLabel = "CHECK", description = "List all rows that fail this check.")
    private @Nullable String checkName;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        var service = new CheckService(readSettings(), Clock.systemUTC());
        try (Warehouse warehouse = openWarehouse()) {
            if (checkName == null) {
                CheckRun checkRun = service.runAllChecks(warehouse);
                printSummary(checkRun.summary());
                checkRun.requirePassed();
            } else {
                service.listFailedRows(warehouse, checkName, rows -> format.printRows(getOut(), rows));
            }
        }
    }

    private void printSummary(CheckSummary summary) {
        format.printRows(
                getOut(),
                List.of("check", "dimension", "severity", "outcome", "offending_rows"),
                summary.results().stream().map(CheckCommand::toRow).toList());
        getOut().flush();
        summary.listWarnings().forEach(getErr()::println);
    }

    private static List<Object> toRow(CheckResult result) {
        return List.of(
                result.check().name(),
                CheckResult.formatOutcome(result.check().dimension()),
                CheckResult.formatOutcome(result.check().severity()),
                CheckResult.formatOutcome(result.outcome()),
                result.failedRowCount());
    }
}
