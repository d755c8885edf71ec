package dvdw.api.snapshot;

import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.time.YearMonth;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Describes the data that readers currently see. */
public final class SnapshotService {
    private final Warehouse warehouse;

    public SnapshotService(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Cheap enough to call for every request. */
    public DataVersion getVersion() {
        return warehouse.inReadTransaction(SnapshotService::fetchVersion);
    }

    public PublishedSnapshot getSnapshot() {
        return warehouse.inReadTransaction(transaction -> new PublishedSnapshot(
                fetchVersion(transaction),
                transaction
                        .fetch(SqlFile.of(SnapshotService.class, "active_months.sql")
                                .toSql())
                        .map(row -> YearMonth.parse(row.get("month", String.class))),
                StoreLabel.fetchAll(transaction)));
    }

    private static DataVersion fetchVersion(DSLContext transaction) {
        Record row = transaction.fetchSingle(
                SqlFile.of(SnapshotService.class, "data_version.sql").toSql());
        return new DataVersion(
                row.get("batch_id", int.class),
                row.get("analytics_settings", String.class),
                row.get("dismissal_count", long.class));
    }
}
