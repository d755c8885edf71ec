package dvdw.staging.landing;

import dvdw.metadata.PeerSources;
import dvdw.model.SourceTable;
import dvdw.source.config.SharedSource;
import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.SqlFile;
import java.util.List;
import java.util.Optional;

/**
 * One table's rows from one source, landed but not yet staged.
 *
 * @param exports the exports that were read, in the order of their labels
 * @param duplicateFiles the files that were skipped as duplicates
 * @param isDirect the change log was empty, so the first export's rows bypassed the landing table
 * @param isBackfillInterval only a backfill interval was read, which advances no watermark
 * @param sharing present if other tables read the same rows
 */
public record LandedTable(
        SourceDescriptor source,
        SourceTable table,
        PeerSources peers,
        List<LandedExport> exports,
        ExtractStatistics statistics,
        List<DuplicateFile> duplicateFiles,
        boolean isDirect,
        boolean isBackfillInterval,
        Optional<SharedSource> sharing) {
    /** A file that is identical to the last one published from its path, as part of the export {@code exportId}. */
    public record DuplicateFile(String name, ExportLabel label, int exportId, long rowCount) {}

    /** The prefix of its extracts' names, which identifies the source if the table has several. */
    public String getNamePrefix() {
        return source.getNamePrefix(peers);
    }

    public List<Integer> listExtractIds() {
        return exports.stream().flatMap(export -> export.extractIds().stream()).toList();
    }

    /** The SQL file beside {@code owner}, with the table's fragments, the source and its peers bound. */
    public SqlFile readSql(Class<?> owner, String fileName) {
        return peers.bindTo(getChangeLog().readSql(owner, fileName)).with("source_name", source.name());
    }

    public long countDuplicateFileRows() {
        return duplicateFiles.stream().mapToLong(DuplicateFile::rowCount).sum();
    }

    /** The coverage of the last export. */
    public ReadCoverage getCoverage() {
        return exports.isEmpty()
                ? new ReadCoverage.Partial()
                : exports.getLast().coverage();
    }

    public boolean hasObservations() {
        return sharing.filter(SharedSource::hasObservations).isPresent();
    }

    public ChangeLogTable getChangeLog() {
        return new ChangeLogTable(table);
    }
}
