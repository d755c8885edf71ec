package dvdw.staging;

import dvdw.metadata.ErrorLog;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.SharedSource;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.change.StagingContext;
import dvdw.staging.change.StagingCounts;
import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.landing.ExtractStatistics;
import java.util.ArrayList;
import java.util.List;

/** Builds the warnings about one table's rows in a batch. */
record StagingWarnings(StagingContext context) {
    List<String> listWarnings() {
        ExtractStatistics statistics = context.landedTable().statistics();
        StagingCounts counts = context.counts();
        String table =
                context.landedTable().getNamePrefix() + context.getTable().name();
        List<String> warnings = new ArrayList<>();
        addWarning(warnings, statistics.getRejectedCount(), "row", "rejected.", ErrorKind.rejected);
        addWarning(
                warnings,
                statistics.getDroppedValueCount(),
                "unreadable value",
                "dropped, and replaced no stored value.",
                ErrorKind.value_dropped);
        addWarning(
                warnings,
                counts.get(Counter.CONFLICT),
                "row",
                "superseded by a conflicting later row.",
                ErrorKind.conflict);
        addWarning(
                warnings,
                statistics.getFutureTimeCount(),
                "time",
                "over a day in the future, and not used to date a change.");
        context.landedTable().sharing().ifPresent(sharing -> addSkippedRowWarning(warnings, sharing));
        addWarning(warnings, statistics.getSoftDeletedCount(), "row", "marked as deleted in the source.");
        addWarning(
                warnings,
                counts.get(Counter.LATE),
                "row",
                "older by last_update than the stored version, and added to its history.");
        addWarning(
                warnings,
                counts.get(Counter.SKIPPED),
                "row",
                context.landedTable().peers().isEmpty()
                        ? "skipped, because a later export of the same day has other values."
                        : "skipped, because a later export, or a source that is declared earlier, has other values.");
        addWarning(
                warnings, counts.get(Counter.PURGED), "old row", "purged from the source, and kept in the warehouse.");
        addWarning(warnings, counts.get(Counter.RETAINED), "row", "not in the source, and kept in the warehouse.");
        if (statistics.hasRejectWithoutKey() && context.landedTable().getCoverage() instanceof ReadCoverage.FullScan) {
            warnings.add(table + ": nothing was deleted, because a rejected row has no readable key.");
        }
        List<String> unused = findNewlyUnusedColumns(statistics.listUnusedColumns());
        if (!unused.isEmpty()) {
            warnings.add(table + ": columns not used: " + ColumnMatcher.formatList(unused) + ".");
        }
        return warnings;
    }

    /** A row without a member is normal, but one without a fact may be a mistake. */
    private void addSkippedRowWarning(List<String> warnings, SharedSource sharing) {
        if (context.getTable().findEventTime().isPresent()) {
            List<String> names = sharing.listEssentialNames();
            addWarning(
                    warnings,
                    context.landedTable().statistics().getSkippedCount(),
                    "row",
                    "skipped for an empty " + String.join(" or ", names) + ".");
        }
    }

    /** Each column is reported once, by the first published batch that has it. */
    private List<String> findNewlyUnusedColumns(List<String> unusedColumns) {
        if (unusedColumns.isEmpty()) {
            return List.of();
        }
        List<String> reportedColumns = context.transaction()
                .fetch(
                        "select distinct unnest(unused_columns) from etl.extract"
                                + " where table_name = ? and batch_id < ? and export_id is not null",
                        context.getTable().name(),
                        context.batch().id())
                .getValues(0, String.class);
        return unusedColumns.stream()
                .filter(name -> !reportedColumns.contains(name))
                .toList();
    }

    private void addWarning(List<String> warnings, long count, String noun, String outcome, ErrorKind... exampleKinds) {
        if (count > 0) {
            String table = context.getTable().name();
            String namePrefix = context.landedTable().getNamePrefix();
            var warning = new StringBuilder(
                    namePrefix + table + ": " + count + " " + noun + (count == 1 ? " was " : "s were ") + outcome);
            for (ErrorKind kind : exampleKinds) {
                ErrorLog.fetchExamples(context.transaction(), context.batch(), table, namePrefix, kind, 1)
                        .forEach(first -> warning.append(" First: " + first));
            }
            warnings.add(warning.toString());
        }
    }
}
