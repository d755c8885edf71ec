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
        name = "backup",
        description = "Write the warehouse and the home's settings, checks and jobs to a new file, without secrets.",
        footer = "  dvdw backup shop-2024-03-01.zip")
public final class BackupCommand extends WarehouseCommand {
    @Parameters(paramLabel = "FILE", description = "The file to create.")
    private Path archive = Path.of("");

    @Override
    public void run() {
        try (Warehouse warehouse = openWarehouse()) {
            BackupSummary summary = new BackupService(getHome(), Clock.systemUTC()).writeBackup(warehouse, archive);
            summary.warnings().forEach(getErr()::println);
            getErr().println("Wrote " + summary.rowCount() + " rows and " + summary.fileCount()
                    + " files of the home to " + archive + ".");
        }
    }
}
