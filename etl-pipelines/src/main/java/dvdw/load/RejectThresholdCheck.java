package dvdw.load;

import dvdw.metadata.Batch;
import dvdw.metadata.ErrorLog;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.staging.TableLoadResult;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.deletion.RowThreshold;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import org.jooq.DSLContext;

/** Refuses a batch whose rejects exceed {@code load.reject_limit}, which suggests that the source is being misread. */
record RejectThresholdCheck(DSLContext sql, Batch batch, RowThreshold limit) {
    private static final int EXAMPLE_COUNT = 3;

    void refuseIfTooMany(LandedTable landed) {
        long rejectedCount = landed.statistics().getRejectedCount();
        long readCount = landed.statistics().getReadCount();
        boolean leavesTableEmpty =
                rejectedCount > 0 && rejectedCount == readCount && new ChangeLogTable(landed.table()).isEmpty(sql);
        if (!leavesTableEmpty && !limit.isExceededBy(rejectedCount, readCount)) {
            return;
        }
        String table = landed.table().name();
        throw Failure.refused(rejectedCount + " of the " + readCount + " rows of " + table
                + " could not be read, which "
                + (leavesTableEmpty ? "would leave it empty" : "is over the limit of " + limit)
                + ". Nothing was published.\n  "
                + String.join(
                        "\n  ",
                        ErrorLog.fetchExamples(
                                sql, batch, table, landed.getNamePrefix(), ErrorKind.rejected, EXAMPLE_COUNT))
                + "\nCorrect the source and load again; `dvdw rejects` lists every row."
                + (leavesTableEmpty ? "" : " To load the rest as it is, raise load.reject_limit in dvdw.yaml."));
    }

    /** Conflicts are known only once the rows are staged. */
    void refuseIfTooManyConflicts(LandedTable landed, TableLoadResult result) {
        long readCount = landed.statistics().getReadCount();
        if (result.conflicts() > 0 && limit.isExceededBy(result.conflicts() + result.rejected(), readCount)) {
            throw Failure.refused(result.conflicts() + " of the " + readCount + " rows of " + result.table()
                    + " conflict with a later row that has the same key and last_update"
                    + (result.rejected() > 0 ? ", and " + result.rejected() + " could not be read" : "")
                    + ", which is over the limit of " + limit + ". Nothing was published.\n  "
                    + String.join(
                            "\n  ",
                            ErrorLog.fetchExamples(
                                    sql,
                                    batch,
                                    result.table(),
                                    landed.getNamePrefix(),
                                    ErrorKind.conflict,
                                    EXAMPLE_COUNT))
                    + "\nIf they are successive exports, put each one's date in its file name, such as "
                    + result.table()
                    + "_2024-03-01.csv. To let the last row of each key win, raise load.reject_limit in dvdw.yaml.");
        }
    }
}
