package dvdw.staging.change;

import dvdw.source.spi.Source;
import dvdw.staging.event.OutlierFilter;
import dvdw.staging.export.Export;
import dvdw.staging.export.Staleness;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** Finds the new and changed rows of an export, and has them appended. The rules are in {@code classify_changes.sql}. */
public record ChangeDetector(StagingContext context) {
    /**
     * Classifies, validates and appends the incoming rows.
     *
     * @param incoming landed rows; all rows with the same key must be of one export
     * @param backfill the export, if it is older than a published one
     */
    public void appendChanges(
            SQL incoming, Baseline baseline, Optional<Staleness> staleness, Optional<Export> backfill) {
        DSLContext transaction = context.transaction();
        int changedKeyCount = context.execute(context.readSql(getClass(), "changed_keys.sql")
                .with("incoming", incoming)
                .with("baseline", baseline.relation()));
        if (changedKeyCount > 0) {
            // Without statistics the planner would estimate one row, and choose a quadratic nested loop join.
            transaction.execute("analyze changed_key");
            context.execute(buildClassification(incoming, baseline, staleness, backfill));
            var summary = ClassificationSummary.from(
                    context.fetchRow(context.readSql(getClass(), "summarize_classified.sql")));
            new ChangeValidator(context).validateRows(summary, staleness);
            new ChangeAppender(context).appendRows(summary, backfill);
            transaction.execute("drop table classified_row");
        }
        transaction.execute("drop table changed_key");
    }

    private SqlFile buildClassification(
            SQL incoming, Baseline baseline, Optional<Staleness> staleness, Optional<Export> backfill) {
        LandedTable landedTable = context.landedTable();
        Instant asOf = context.asOf();
        QueryPart nextExportTime = backfill.<QueryPart>map(export -> context.readSql(getClass(), "next_export_time.sql")
                        .with("time", export.time())
                        .toSql())
                .orElse(DSL.raw("null::timestamptz"));
        SqlFile comparison = context.readSql(getClass(), "compare_rows.sql")
                .with("next_export_time", nextExportTime)
                .with("sent_rows", new SharedRows(context).selectSentRows())
                .with("incoming", incoming)
                .with("baseline", baseline.relation())
                .with("is_observed", baseline.isObserved())
                .with("outlier_cutoff", asOf == null ? null : asOf.plus(OutlierFilter.DENSE_OUTLIER_GAP))
                .with("outlier_gap", DSL.raw("interval '" + OutlierFilter.OUTLIER_GAP.toDays() + " days'"))
                .with("is_live", context.landedTable().source().type() == Source.SourceType.CURRENT_STATE);
        return context.readSql(getClass(), "classify_changes.sql")
                .with("compared_rows", comparison.toSql())
                .with(
                        "is_as_of_given",
                        context.landedTable().exports().stream()
                                .anyMatch(export -> export.asOf().isPresent()))
                .with("stale_keys", Staleness.selectStaleKeys(staleness, landedTable, context.batch()))
                .with("later_keys", Staleness.selectLaterKeys(staleness, landedTable, context.batch()));
    }
}
