package dvdw.staging.landing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dvdw.metadata.PeerSources;
import dvdw.model.SourceTable;
import dvdw.source.spi.Extract;
import dvdw.warehouse.SqlFile;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Groups one table's extracts into exports, and selects those that must be read. */
record ExportSelector(
        DSLContext sql,
        SourceDescriptor source,
        PeerSources peers,
        Optional<Instant> asOf,
        boolean isBackfillInterval) {
    /** @param digest null unless the extract is a file that is read completely */
    record Part(Extract extract, @Nullable String digest) {}

    /**
     * @param asOf the load request's as-of, if it applies to this export
     * @param firstExportId the first export with the same content, if only the settings have changed since
     */
    record SelectedExport(List<Part> parts, Optional<Instant> asOf, Optional<Integer> firstExportId) {}

    record Selection(List<SelectedExport> exports, List<LandedTable.DuplicateFile> duplicateFiles, Part lastPart) {}

    private record PublishedExtract(
            @Nullable String digest,
            long rowCount,
            int exportId,
            int firstExportId,
            @Nullable Instant exportTime) {}

    Selection selectExports(List<Extract> extracts) {
        List<List<Part>> exports = groupByLabel(extracts);
        Map<String, PublishedExtract> published = exports.getFirst().getFirst().digest() == null
                ? Map.of()
                : fetchLastPublished(extracts.getFirst().schema().table());
        Function<Part, Optional<PublishedExtract>> findIdentical =
                part -> Optional.ofNullable(published.get(part.extract().name()))
                        .filter(earlier -> Objects.equals(earlier.digest(), part.digest()));
        // Earlier exports in the same directory keep the dates in their names.
        List<Part> newestParts = exports.reversed().stream()
                .filter(parts -> parts.stream().map(findIdentical).anyMatch(Optional::isEmpty))
                .findFirst()
                .orElse(exports.getLast());

        List<SelectedExport> selected = new ArrayList<>();
        List<LandedTable.DuplicateFile> duplicateFiles = new ArrayList<>();
        for (List<Part> parts : exports) {
            Optional<Instant> statedTime = parts.equals(newestParts) ? asOf : Optional.empty();
            List<Part> partsToRead = new ArrayList<>();
            for (Part part : parts) {
                findIdentical
                        .apply(part)
                        .filter(earlier -> !isRedated(part, earlier, statedTime))
                        .map(earlier -> new LandedTable.DuplicateFile(
                                part.extract().name(), part.extract().label(), earlier.exportId(), earlier.rowCount()))
                        .ifPresentOrElse(duplicateFiles::add, () -> partsToRead.add(part));
            }
            if (!partsToRead.isEmpty()) {
                selected.add(new SelectedExport(
                        partsToRead,
                        statedTime,
                        statedTime.isPresent() ? Optional.empty() : findFirstExport(partsToRead, published)));
            }
        }
        return new Selection(selected, duplicateFiles, exports.getLast().getLast());
    }

    private static Optional<Integer> findFirstExport(List<Part> parts, Map<String, PublishedExtract> published) {
        List<Integer> exportIds = parts.stream()
                .flatMap(part -> Stream.ofNullable(published.get(part.extract().name()))
                        .filter(earlier -> hasSameContent(earlier.digest(), part.digest())))
                .map(PublishedExtract::firstExportId)
                .toList();
        return exportIds.size() < parts.size() ? Optional.empty() : Optional.of(Collections.max(exportIds));
    }

    /** A digest has the form {@code CONTENT_HASH/SETTINGS_HASH}. */
    private static boolean hasSameContent(@Nullable String digest, @Nullable String other) {
        return digest != null && other != null && other.startsWith(digest.substring(0, digest.indexOf('/') + 1));
    }

    /** The same content at another time is a new export, unless that time is before the date in the file name. */
    private static boolean isRedated(Part part, PublishedExtract earlier, Optional<Instant> statedTime) {
        return statedTime
                .filter(time -> !time.equals(earlier.exportTime()))
                .filter(time -> part.extract().label().time().map(time::isAfter).orElse(true))
                .isPresent();
    }

    private List<List<Part>> groupByLabel(List<Extract> extracts) {
        return extracts.stream().collect(groupingBy(Extract::label, LinkedHashMap::new, toList())).values().stream()
                .map(this::addDigests)
                .toList();
    }

    /** A snapshot's deletions depend on all of its parts, so each part's digest covers the others. */
    private List<Part> addDigests(List<Extract> parts) {
        String suffix = parts.size() > 1 && parts.getFirst().schema().options().isSnapshot()
                ? "/"
                        + UUID.nameUUIDFromBytes(parts.stream()
                                .flatMap(part -> part.digest().stream())
                                .collect(joining())
                                .getBytes(StandardCharsets.UTF_8))
                : "";
        return parts.stream()
                .map(part -> new Part(
                        part,
                        isBackfillInterval
                                ? null
                                : part.digest().map(digest -> digest + suffix).orElse(null)))
                .toList();
    }

    private Map<String, PublishedExtract> fetchLastPublished(SourceTable table) {
        return sql.fetch(peers.bindTo(SqlFile.of(ExportSelector.class, "last_published_extracts.sql"))
                        .with("name_prefix", source.getNamePrefix(peers))
                        .with("table_name", table.name())
                        .with("location", source.location())
                        .toSql())
                .intoMap(
                        row -> row.get("place", String.class),
                        row -> new PublishedExtract(
                                row.get("digest", String.class),
                                row.get("row_count", long.class),
                                row.get("export_id", int.class),
                                row.get("first_export_id", int.class),
                                row.get("export_time", Instant.class)));
    }
}
