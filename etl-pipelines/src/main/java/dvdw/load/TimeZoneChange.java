package dvdw.load;

import static dvdw.schema.etl.Tables.EXPORT;
import static dvdw.schema.etl.Tables.WAREHOUSE;
import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.model.WarehouseModel;
import dvdw.schema.etl.tables.records.WarehouseRecord;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** Keeps the warehouse's time zone equal to the {@code timezone} setting. */
record TimeZoneChange(WarehouseModel model, LoadSettings settings) {
    /** The first load stores the zone. Later, a change that affects any result needs a rebuild. */
    void requireUnchanged(Warehouse warehouse) {
        DSLContext sql = warehouse.dslContext();
        WarehouseRecord stored = sql.fetchSingle(WAREHOUSE);
        boolean isSameZone = isSameZone(stored);
        if (isSameZone && (stored.getIsTimezoneSet() || !settings.isZoneSet())) {
            return;
        }
        boolean affectsResults = isSameZone
                ? model.sourceTables().stream()
                        .anyMatch(table -> sql.fetchExists(
                                DSL.table(new ChangeLogTable(table).getName()),
                                DSL.condition("0 <> any(etl_utc_offsets)")))
                : sql.fetchExists(EXPORT);
        if (affectsResults) {
            String zone = isSameZone ? "as its sources wrote them" : "in " + stored.getTimezone();
            throw Failure.usage("This warehouse counts its days " + zone + ", but the timezone setting is "
                    + (settings.isZoneSet()
                            ? settings.zone() + ". Run `dvdw rebuild` to change the warehouse's zone, or "
                                    + (isSameZone
                                            ? "remove the setting from"
                                            : "set \"timezone: " + stored.getTimezone() + "\" in")
                            : "missing. Set \"timezone: " + stored.getTimezone() + "\" in")
                    + " dvdw.yaml.");
        }
        storeZone(sql);
    }

    /**
     * For a rebuild. Times that were written without an offset keep their day and hour, so they become other instants.
     * With no setting, the warehouse keeps its zone.
     */
    List<String> apply(DSLContext transaction) {
        WarehouseRecord stored = transaction.fetchSingle(WAREHOUSE);
        if (!settings.isZoneSet() || (isSameZone(stored) && stored.getIsTimezoneSet())) {
            return List.of();
        }
        storeZone(transaction);
        transaction.fetch("select set_config('timezone', timezone, true) from etl.warehouse");
        if (!isSameZone(stored)) {
            model.sourceTables().forEach(table -> shiftChangeLog(transaction, table, stored.getTimezone()));
            transaction.execute(SqlFile.of(TimeZoneChange.class, "shift_export_times.sql")
                    .with("old_zone", stored.getTimezone())
                    .toSql());
        }
        return List.of("Days and hours are now counted in " + settings.zone() + ".");
    }

    private static void shiftChangeLog(DSLContext transaction, SourceTable table, String oldZone) {
        List<Column> timeColumns = table.timeColumns();
        SQL assignments = DSL.sql(IntStream.range(0, timeColumns.size())
                .mapToObj(index -> "%s = case when %s then (%1$s at time zone old_zone)::timestamptz else %1$s end"
                        .formatted(timeColumns.get(index).name(), buildIsLocal(timeColumns, index)))
                .collect(joining(",\n    ")));
        transaction.execute(SqlFile.of(TimeZoneChange.class, "shift_log.sql")
                .with("log", DSL.raw(new ChangeLogTable(table).getName()))
                .with(
                        "key",
                        DSL.raw(table.keyColumns().stream().map(Column::name).collect(joining(", "))))
                .with("assignments", assignments)
                .with("is_last_update_local", DSL.raw(buildIsLocal(timeColumns, timeColumns.size() - 1)))
                .with("old_zone", oldZone)
                .toSql());
    }

    /** A database's timestamptz has no stored offset either, but its source type identifies it. */
    private static String buildIsLocal(List<Column> timeColumns, int index) {
        return ("etl_utc_offsets[%s] is null"
                        + " and source_types[array_position(source_columns, '%s')] is distinct from 'timestamptz'"
                        + " and source_types[array_position(source_columns, '%<s')] is distinct from 'TIMESTAMP'")
                .formatted(index + 1, timeColumns.get(index).name());
    }

    private boolean isSameZone(WarehouseRecord stored) {
        return ZoneId.of(stored.getTimezone())
                .normalized()
                .equals(settings.zone().normalized());
    }

    private void storeZone(DSLContext sql) {
        // PostgreSQL does not know the name "Z".
        String name =
                settings.zone().equals(ZoneOffset.UTC) ? "UTC" : settings.zone().getId();
        sql.update(WAREHOUSE)
                .set(WAREHOUSE.TIMEZONE, name)
                .set(WAREHOUSE.IS_TIMEZONE_SET, settings.isZoneSet())
                .execute();
    }
}
