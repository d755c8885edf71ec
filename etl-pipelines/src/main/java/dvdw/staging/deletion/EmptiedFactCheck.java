package dvdw.staging.deletion;

import dvdw.source.config.SharedSource;
import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.List;
import java.util.stream.Gatherers;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Refuses a transaction sheet in which the amount or item of a staged fact is now empty: it may or may not be voided. */
public record EmptiedFactCheck(StagingContext context) {
    private static final int KEY_BATCH_SIZE = 50_000;

    /** A snapshot needs no check, because it deletes such a fact. */
    public void refuseIfFactsAreEmptied() {
        LandedTable landed = context.landedTable();
        if (!landed.isDirect() && landed.getCoverage().findCompleteScope().isEmpty()) {
            landed.statistics()
                    .streamSkippedKeys()
                    .boxed()
                    .gather(Gatherers.windowFixed(KEY_BATCH_SIZE))
                    .forEach(keys -> refuseIfStaged(landed, keys));
        }
    }

    private void refuseIfStaged(LandedTable landed, List<Long> skippedKeys) {
        ChangeLogTable changeLog = landed.getChangeLog();
        Record emptied = context.fetchRow(changeLog
                .readSql(getClass(), "emptied_facts.sql")
                .with("skipped_keys", skippedKeys.toArray(Long[]::new))
                .with(
                        "incoming",
                        landed.statistics().hasLandingRows()
                                ? changeLog.selectLanded(landed.listExtractIds())
                                : DSL.sql("(select * from " + changeLog.getName() + " where false)")));
        long factCount = emptied.get("fact_count", long.class);
        if (factCount > 0) {
            SharedSource sharing = landed.sharing().orElseThrow();
            throw Failure.refused(
                            landed.exports().getLast().name() + ": " + String.join(" or ", sharing.listEssentialNames())
                                    + " is empty for " + factCount + " loaded row(s) of "
                                    + landed.table().name() + ", such as "
                                    + changeLog.getLeadingKeyName() + " " + emptied.get("first_key")
                                    + ". Nothing was published.\nFill in the cell; an amount may be 0.")
                    .withRemedy(
                            "If they were voided and the file has every row, load it as a snapshot",
                            Parameter.SNAPSHOT,
                            "true");
        }
    }
}
