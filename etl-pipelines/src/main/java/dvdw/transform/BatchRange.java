package dvdw.transform;

import java.time.Year;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * The batches of the change log whose rows a transformation processes.
 *
 * @param firstBatchId 0 for a rebuild
 * @param currentYear by the load's clock
 */
public record BatchRange(int firstBatchId, Year currentYear) {
    public static BatchRange forRebuild(Year currentYear) {
        return new BatchRange(0, currentYear);
    }

    boolean isRebuild() {
        return firstBatchId == 0;
    }

    /** From batch 1 the range holds every row, and a scan without a filter is faster. */
    Condition buildCondition() {
        return firstBatchId <= 1 ? DSL.trueCondition() : DSL.condition("etl_batch_id >= " + firstBatchId);
    }
}
