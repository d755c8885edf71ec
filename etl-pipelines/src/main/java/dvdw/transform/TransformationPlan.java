package dvdw.transform;

import java.util.List;
import org.jooq.Query;

/**
 * The statements that derive one table, as data, so that {@code explain} shows what a load runs.
 *
 * @param findAffectedKeys fill the temporary table {@code touched_<name>}; if it is empty, nothing else runs
 * @param computeExpectedRows write only to temporary tables
 * @param isFullRefresh every key is affected
 * @param deleteRows are not counted, so that a replaced row counts as one written row
 */
public record TransformationPlan(
        List<Query> findAffectedKeys,
        List<Query> computeExpectedRows,
        List<Query> deleteRows,
        List<Query> writeRows,
        boolean isFullRefresh) {
    TransformationPlan(
            List<Query> findAffectedKeys,
            List<Query> computeExpectedRows,
            List<Query> deleteRows,
            List<Query> writeRows) {
        this(findAffectedKeys, computeExpectedRows, deleteRows, writeRows, false);
    }
}
