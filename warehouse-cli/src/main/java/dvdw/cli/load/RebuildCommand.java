package dvdw.cli.load;

import dvdw.api.load.LoadService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.load.LoadResult;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import picocli.CommandLine.Command;

@Command(
        name = "rebuild",
        description = "Derive all dimensions and facts again from staging, without the sources.",
        footer = "  dvdw rebuild")
public final class RebuildCommand extends WarehouseCommand {
    @Override
    public void run() {
        var service = new LoadService(readSettings(), Clock.systemUTC());
        LoadResult result;
        try (Warehouse warehouse = openOrCreateWarehouse();
                var progress = new ProgressReporter(getErr())) {
            result = service.rebuild(warehouse, progress);
        }
        result.warnings().forEach(getErr()::println);
        getErr().println("Rebuilt from staging, and published as batch " + result.batchId() + ".");
    }
}
