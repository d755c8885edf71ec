package dvdw.staging.export;

import dvdw.metadata.Batch;
import dvdw.metadata.HighWatermark;
import dvdw.metadata.WatermarkStore;
import dvdw.model.SourceTable;
import dvdw.source.spi.ExportLabel;
import dvdw.staging.event.OutlierFilter;
import dvdw.staging.event.RecentEvents;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import dvdw.staging.landing.SourceDescriptor;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Assigns each landed export its time: the request's as-of, else the date in its name, else the warehouse's as-of. */
public final class ExportScheduler {
    /** A few events after the date in a name may be typos. More mean that the date is not the export time. */
    private static final int MAX_EVENTS_AFTER_NAME = 3;

    /** The files of one source that were exported together. */
    private record FileGroup(SourceDescriptor source, ExportLabel label) {}

    private final Batch batch;
    private final ExportRepository repository;
    private final WatermarkStore watermarks;
    private final Map<FileGroup, Map<String, List<Instant>>> eventsByGroup = new HashMap<>();
    private final Map<FileGroup, Instant> newestEvents = new HashMap<>();

    public ExportScheduler(
            Batch batch,
            ExportRepository repository,
            WatermarkStore watermarks,
            List<LandedTable> landedTables,
            RecentEvents recentEvents) {
        this.watermarks = watermarks;
        this.batch = batch;
        this.repository = repository;
        for (LandedTable landedTable : landedTables) {
            for (LandedExport export : landedTable.exports()) {
                if (!export.newestEvents().isEmpty()) {
                    eventsByGroup
                            .computeIfAbsent(new FileGroup(landedTable.source(), export.label()), _ -> new HashMap<>())
                            .put(landedTable.table().name(), export.newestEvents());
                }
            }
        }
        eventsByGroup.forEach(
                (group, events) -> newestEvents.compute(group, (_, _) -> recentEvents.findNewestOf(events)));
    }

    /** The newest event of all exports, excluding outliers. */
    @Nullable
    public Instant findNewestEvent() {
        return newestEvents.values().stream().max(Comparator.naturalOrder()).orElse(null);
    }

    /** The newest event in the files with this label. Null for a database or an API, which sends only changed rows. */
    @Nullable
    public Instant findNewestEvent(SourceDescriptor source, ExportLabel label) {
        return source.isFileExport() ? newestEvents.get(new FileGroup(source, label)) : null;
    }

    /** Returns the exports oldest first. */
    public List<Export> assignExportTimes(
            LandedTable landedTable, List<LandedExport> landedExports, @Nullable Instant asOf) {
        ExportRepository.ExportTimes published = repository.getTimes(landedTable);
        List<Export> exports = new ArrayList<>();
        Export previous = null;
        for (LandedExport landed : landedExports) {
            if (landed.isDated()) {
                Instant newestEvent = findNewestEvent(landedTable.source(), landed.label());
                boolean wasSavedPromptly =
                        previous == null ? published.wasLastSavedPromptly() : isSavedPromptly(previous);
                Instant time = landed.asOf().orElse(null);
                if (time == null) {
                    requirePlausibleDateInName(landed, newestEvent, wasSavedPromptly);
                    time = getNamedTime(landedTable.source(), landed, previous);
                }
                previous = createExport(landedTable, landed, time, published);
                exports.add(previous);
            }
        }
        Optional<Instant> oldestDated = exports.stream().map(Export::time).min(Comparator.naturalOrder());
        Optional<Instant> newestDated = exports.stream().map(Export::time).max(Comparator.naturalOrder());
        for (LandedExport landed : landedExports) {
            if (!landed.isDated()) {
                Instant newestEvent = findNewestEvent(landedTable.source(), landed.label());
                Instant currentTime = getCurrentTime(landedTable, asOf, published);
                // An undated export precedes the dated ones of its batch, unless its events are later than all of them.
                exports.add(
                        newestDated.isEmpty() || (newestEvent != null && newestEvent.isAfter(newestDated.get()))
                                ? new Export(
                                        landed,
                                        HighWatermark.max(currentTime, newestDated.orElse(null)),
                                        newestEvent,
                                        false,
                                        false)
                                : createExport(
                                        landedTable,
                                        landed,
                                        Objects.requireNonNullElse(
                                                newestEvent,
                                                oldestDated.orElseThrow().minusSeconds(1)),
                                        published));
            }
        }
        exports.sort(Comparator.comparing(Export::time, Comparator.nullsFirst(Comparator.naturalOrder())));
        // Only a dimension's rows have a history, whose order must not depend on the order of loading the sources.
        SourceTable table = landedTable.table();
        return landedTable.peers().isEmpty() || table.hasEvents() || table.isLinkTable()
                ? exports
                : flagExportsBefore(exports, repository.findNewestPeerTime(landedTable));
    }

    private static List<Export> flagExportsBefore(List<Export> exports, Optional<Instant> peerTime) {
        return exports.stream()
                .map(export -> new Export(
                        export.landed(),
                        export.time(),
                        export.newestEvent(),
                        export.isBackfill(),
                        export.time() != null
                                && peerTime.filter(export.time()::isBefore).isPresent()))
                .toList();
    }

    /**
     * The time of an undated export. The warehouse's as-of depends on which peers were loaded first, so a source with
     * peers uses its own newest event, if that is new.
     */
    private @Nullable Instant getCurrentTime(
            LandedTable landedTable, @Nullable Instant asOf, ExportRepository.ExportTimes published) {
        if (landedTable.peers().isEmpty()) {
            return HighWatermark.max(asOf, published.newestStated());
        }
        Instant watermark =
                watermarks.findNewestEvent(landedTable.source().name()).orElse(Instant.MIN);
        Instant sourceAsOf = newestEvents.entrySet().stream()
                .filter(group -> group.getKey().source().equals(landedTable.source()))
                .map(Map.Entry::getValue)
                .filter(watermark::isBefore)
                .max(Comparator.naturalOrder())
                .orElse(asOf);
        return HighWatermark.max(sourceAsOf, published.newest());
    }

    private Export createExport(
            LandedTable landedTable, LandedExport landed, Instant time, ExportRepository.ExportTimes published) {
        Instant newest = published.newest();
        return new Export(
                landed,
                time,
                findNewestEvent(landedTable.source(), landed.label()),
                landedTable.source().isFileExport() && newest != null && time.isBefore(newest),
                false);
    }

    /** A name may give the start of a period, and a directory may be overwritten long after it was named. */
    private Instant getNamedTime(SourceDescriptor source, LandedExport landed, @Nullable Export previous) {
        Instant namedTime = landed.label().time().orElseThrow();
        Instant newestEvent = findNewestEvent(source, landed.label());
        long laterEventCount =
                eventsByGroup.getOrDefault(new FileGroup(source, landed.label()), Map.of()).values().stream()
                        .flatMap(List::stream)
                        .filter(namedTime.plus(Duration.ofDays(1))::isBefore)
                        .count();
        Instant time = laterEventCount > MAX_EVENTS_AFTER_NAME && newestEvent != null && newestEvent.isAfter(namedTime)
                ? newestEvent
                : namedTime.isAfter(batch.getMaxValidTime()) ? batch.startedAt() : namedTime;
        Instant previousTime = previous == null || previous.landed().asOf().isPresent() ? null : previous.time();
        return previousTime != null && previousTime.isAfter(time) ? previousTime : time;
    }

    /** A wrong year in a name would turn every later, correctly named export into a backfill. */
    private void requirePlausibleDateInName(
            LandedExport landed, @Nullable Instant newestEvent, boolean wasSavedPromptly) {
        Instant namedTime = landed.label().time().orElseThrow();
        // A name with only a month denotes the end of that month.
        boolean isInFuture = namedTime.isAfter(batch.getMaxValidTime().plus(Duration.ofDays(31)));
        if (isInFuture
                || (wasSavedPromptly
                        && newestEvent != null
                        && namedTime.isAfter(newestEvent.plus(OutlierFilter.OUTLIER_GAP)))) {
            throw Failure.refused("The date in the name of " + landed.name() + " or of its directory is "
                            + (isInFuture ? "in the future" : "far ahead of its newest event")
                            + ", so nothing was published.")
                    .withRemedy("Correct the name, or specify the export time", Parameter.AS_OF);
        }
    }

    private static boolean isSavedPromptly(Export export) {
        Instant time = export.time();
        Instant newestEvent = export.newestEvent();
        return time != null && newestEvent != null && time.isBefore(newestEvent.plus(OutlierFilter.DENSE_OUTLIER_GAP));
    }
}
