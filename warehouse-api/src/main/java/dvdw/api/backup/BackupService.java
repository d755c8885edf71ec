package dvdw.api.backup;

import dvdw.backup.Backup;
import dvdw.backup.BackupSummary;
import dvdw.backup.Restore;
import dvdw.load.LoadListener;
import dvdw.load.LoadSettings;
import dvdw.load.Loader;
import dvdw.star.RentalStar;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.time.Clock;

/** Writes a warehouse and its home's files to one archive, and restores them from it. */
public record BackupService(Home home, Clock clock) {
    public BackupSummary writeBackup(Warehouse warehouse, Path archive) {
        return new Backup(createLoader(warehouse), home).writeTo(archive);
    }

    /** {@code warehouse} must be empty. */
    public BackupSummary restoreBackup(Warehouse warehouse, Path archive) {
        return new Restore(createLoader(warehouse), home).readFrom(archive);
    }

    /** Uses the default settings, so that invalid settings or checks in the home prevent neither operation. */
    private Loader createLoader(Warehouse warehouse) {
        return new Loader(warehouse, RentalStar.MODEL, LoadSettings.DEFAULT, clock, LoadListener.SILENT);
    }
}
