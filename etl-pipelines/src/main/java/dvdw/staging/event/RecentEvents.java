package dvdw.staging.event;

import static dvdw.schema.etl.Tables.RECENT_EVENT;

import dvdw.model.SourceTable;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The newest events of the current warehouse state, stored in {@code etl.recent_event}. Unlike a high-water mark, they
 * move back when a date is corrected or a fact is deleted.
 */
public final class RecentEvents {
    private static final int MIN_COUNT = NewestEvents.MAX_COUNT / 2;

    private final DSLContext transaction;
    private Map<String, List<Instant>> eventsByTable = Map.of();
    private OutlierFilter outlierFilter = new OutlierFilter(Map.of());

    private RecentEvents(DSLContext transaction) {
        this.transaction = transaction;
    }

    /** Reads the stored events, after recomputing those of any of {@code tables} that has none. */
    public static RecentEvents read(DSLContext transaction, List<SourceTable> tables) {
        var events = new RecentEvents(transaction);
        events.fetchEvents();
        List<ChangeLogTable> tablesWithoutEvents = tables.stream()
                .filter(table -> !table.eventColumns().isEmpty() && !events.eventsByTable.containsKey(table.name()))
                .map(ChangeLogTable::new)
                .toList();
        if (!tablesWithoutEvents.isEmpty()) {
            tablesWithoutEvents.forEach(events::recomputeEvents);
            events.flagOutliers();
        }
        return events;
    }

    /** Recomputes the stored events from the whole change log. */
    public static RecentEvents rebuild(DSLContext transaction, List<SourceTable> tables) {
        transaction.deleteFrom(RECENT_EVENT).execute();
        return read(transaction, tables);
    }

    /** The warehouse's as-of; null if it has no event. */
    public @Nullable Instant findNewest() {
        return outlierFilter.findNewest(eventsByTable).orElse(null);
    }

    public @Nullable Instant findNewest(SourceTable table) {
        return outlierFilter
                .findNewest(Map.of(table.name(), getEvents(table.name())))
                .orElse(null);
    }

    /** The newest event in {@code exportedEventsByTable} that is not an outlier among those and the stored events. */
    @Nullable
    public Instant findNewestOf(Map<String, List<Instant>> exportedEventsByTable) {
        Map<String, List<Instant>> combined = new HashMap<>();
        eventsByTable.forEach((table, events) -> combined.put(
                table,
                events.stream()
                        .filter(time -> !time.isAfter(outlierFilter.getCutoff(table)))
                        .toList()));
        exportedEventsByTable.forEach((table, events) -> combined.merge(
                table,
                events,
                (stored, exportedEvents) ->
                        Stream.concat(stored.stream(), exportedEvents.stream()).toList()));
        return new OutlierFilter(combined).findNewest(exportedEventsByTable).orElse(null);
    }

    /**
     * Updates the stored events for the rows that a batch has appended. Call {@link #flagOutliers} after the last table.
     */
    public void updateEvents(ChangeLogTable changeLog, NewestEvents batchEvents, int batchId) {
        // Every event above this floor is either already stored or in the batch, so older ones need not be read.
        Instant floor = Stream.of(getEvents(changeLog.table().name()), batchEvents.toList(NewestEvents.MAX_COUNT))
                .filter(events -> events.size() >= MIN_COUNT)
                .map(Collections::min)
                .max(Comparator.naturalOrder())
                .orElse(ChangeLogTable.BEGINNING_OF_TIME);
        transaction.execute(changeLog
                .readSql(getClass(), "delete_outdated_events.sql")
                .with("floor", floor)
                .with("batch_id", batchId)
                .toSql());
        insertEvents(
                changeLog,
                changeLog.formatSql("etl_batch_id = {batch_id} and {newest_event} >= {floor}"),
                floor,
                batchId);
        transaction.execute(changeLog
                .readSql(getClass(), "trim_recent_events.sql")
                .with("max_count", NewestEvents.MAX_COUNT)
                .toSql());
        if (transaction.fetchCount(RECENT_EVENT, buildTableFilter(changeLog)) < MIN_COUNT) {
            recomputeEvents(changeLog);
        }
    }

    public void flagOutliers() {
        fetchEvents();
        for (String table : eventsByTable.keySet()) {
            Field<Boolean> isOutlier = DSL.field(RECENT_EVENT.EVENT_TIME.gt(outlierFilter.getCutoff(table)));
            transaction
                    .update(RECENT_EVENT)
                    .set(RECENT_EVENT.IS_OUTLIER, isOutlier)
                    .where(RECENT_EVENT.TABLE_NAME.eq(table), RECENT_EVENT.IS_OUTLIER.ne(isOutlier))
                    .execute();
        }
    }

    private void recomputeEvents(ChangeLogTable changeLog) {
        transaction.deleteFrom(RECENT_EVENT).where(buildTableFilter(changeLog)).execute();
        insertEvents(changeLog, changeLog.formatSql("true"), ChangeLogTable.BEGINNING_OF_TIME, 0);
    }

    private void insertEvents(ChangeLogTable changeLog, SqlFile isCandidate, Instant floor, int batchId) {
        transaction.execute(changeLog
                .readSql(getClass(), "insert_recent_events.sql")
                .with(
                        "is_candidate",
                        isCandidate
                                .with("batch_id", batchId)
                                .with("floor", floor)
                                .toSql())
                .with("floor", floor)
                .with("max_count", NewestEvents.MAX_COUNT)
                .toSql());
    }

    private void fetchEvents() {
        // One array of epoch microseconds per table is several times faster to fetch than rows of timestamps.
        eventsByTable = transaction
                .fetch("""
                        select table_name, array_agg((extract(epoch from event_time) * 1000000)::bigint)
                        from etl.recent_event group by table_name""")
                .intoMap(
                        row -> row.get(0, String.class),
                        row -> Stream.of(row.get(1, Long[].class))
                                .map(micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS))
                                .toList());
        outlierFilter = new OutlierFilter(eventsByTable);
    }

    private List<Instant> getEvents(String table) {
        return eventsByTable.getOrDefault(table, List.of());
    }

    private static Condition buildTableFilter(ChangeLogTable changeLog) {
        return RECENT_EVENT.TABLE_NAME.eq(changeLog.table().name());
    }
}
