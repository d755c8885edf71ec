package dvdw.staging.export;

import dvdw.metadata.Batch;
import dvdw.metadata.HighWatermark;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.ExportLabel;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * Evidence that an undated export is older than published ones: the warehouse has an event that is later than all of
 * the export's events, and that the export does not contain.
 *
 * @param newestEvent the export's newest event
 * @param unknownEvent the newest event of the warehouse that the export lacks
 * @param concurrentUntil an export whose data ends by this time may be another store's export of the same business day
 */
public record Staleness(Instant newestEvent, Instant unknownEvent, Instant concurrentUntil) {
    private static final Duration CLOSING_TIME_SPREAD = Duration.ofHours(6);

    /** Must run before any of the source's rows are staged. */
    public static Optional<Staleness> assess(
            DSLContext transaction,
            List<LandedTable> sourceTables,
            ExportLabel label,
            Instant newestEvent,
            ZoneId zone) {
        Instant unknownEvent = null;
        boolean hasNewEvents = false;
        for (LandedTable landedTable : sourceTables) {
            for (LandedExport export : landedTable.exports()) {
                if (!export.label().equals(label) || export.newestEvents().isEmpty()) {
                    continue;
                }
                if (export.isDirect()) {
                    hasNewEvents = true;
                    continue;
                }
                ChangeLogTable changeLog = landedTable.getChangeLog();
                Function<String, Record> runQuery = fileName -> transaction.fetchSingle(landedTable
                        .readSql(Staleness.class, fileName)
                        .with("stored_events", selectStoredEvents(landedTable, newestEvent))
                        .with("incoming", changeLog.selectLanded(export.extractIds()))
                        .with("newest_event_time", newestEvent)
                        .toSql());
                unknownEvent = HighWatermark.max(
                        unknownEvent, runQuery.apply("newest_unknown_event.sql").get(0, Instant.class));
                hasNewEvents =
                        hasNewEvents || runQuery.apply("has_new_events.sql").get(0, boolean.class);
            }
        }
        Instant endOfDay = BackfillInterval.getEndOf(LocalDate.ofInstant(newestEvent, zone), zone);
        Instant concurrentUntil =
                hasNewEvents ? Collections.max(List.of(endOfDay, newestEvent.plus(CLOSING_TIME_SPREAD))) : newestEvent;
        return Optional.ofNullable(unknownEvent).map(unknown -> new Staleness(newestEvent, unknown, concurrentUntil));
    }

    /** A peer's later events are no evidence, and may have displaced all of this source's from the recent events. */
    private static QueryPart selectStoredEvents(LandedTable landedTable, Instant newestEvent) {
        return landedTable.peers().isEmpty()
                ? DSL.raw("etl.recent_event")
                : landedTable
                        .readSql(Staleness.class, "own_events.sql")
                        .with("newest_event_time", newestEvent)
                        .toSql();
    }

    /** The keys that later exports contained, as an {@code int8multirange}. */
    public static QueryPart selectLaterKeys(Optional<Staleness> staleness, LandedTable landedTable, Batch batch) {
        return selectKeysAfter(staleness.map(Staleness::newestEvent), landedTable, batch);
    }

    /** The keys of the later exports that are too late to be of the same business day. */
    public static QueryPart selectStaleKeys(Optional<Staleness> staleness, LandedTable landedTable, Batch batch) {
        return selectKeysAfter(
                staleness
                        .filter(evidence -> evidence.unknownEvent.isAfter(evidence.concurrentUntil))
                        .map(Staleness::concurrentUntil),
                landedTable,
                batch);
    }

    private static QueryPart selectKeysAfter(Optional<Instant> time, LandedTable landedTable, Batch batch) {
        return time.isEmpty()
                ? DSL.raw("int8multirange()")
                : landedTable
                        .readSql(Staleness.class, "later_export_keys.sql")
                        .with("batch_id", batch.id())
                        .with("time", time.get())
                        .toSql();
    }

    /**
     * Creates the error for a stale export.
     *
     * @param effect completes the sentence "It would ..."
     */
    public Failure createRefusal(
            String exportName, String effect, ExportRepository.ExportTimes published, ZoneId zone) {
        var format =
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(zone);
        Instant latest = Objects.requireNonNull(HighWatermark.max(unknownEvent, published.newest()));
        return Failure.refused(exportName + " may be stale: the newest event in its export is at "
                        + format.format(newestEvent)
                        + ", and the warehouse has one at " + format.format(unknownEvent) + ". It would " + effect
                        + ". Nothing was published.")
                .withRemedy(
                        "If it is current or contains corrections, load it as of the latest loaded day or later",
                        Parameter.AS_OF,
                        LocalDate.ofInstant(latest, zone).toString())
                .withRemedy("If it is old, specify the day of its export to load its rows as history", Parameter.AS_OF);
    }
}
