package dvdw.cli.home;

import dvdw.api.backup.BackupService;
import dvdw.backup.BackupSummary;
import dvdw.cli.command.WarehouseCommand;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Restore a backup of this release or an earlier one into a new warehouse and its home.",
        footer = "  dvdw restore shop-2024-03-01.zip --home restored")
public final class RestoreCommand extends WarehouseCommand {
    @Parameters(paramLabel = "FILE", description = "A file that backup wrote.")
    private Path archive = Path.of("");

    @Override
    public void run() {
        try (Warehouse warehouse = openOrCreateWarehouse()) {
            BackupSummary summary = new BackupService(getHome(), Clock.systemUTC()).restoreBackup(warehouse, archive);
            summary.warnings().forEach(getErr()::println);
            getErr().println("Restored " + summary.rowCount() + " rows and " + summary.fileCount()
                    + " files of the home from " + archive + ".");
        }
    }
}
