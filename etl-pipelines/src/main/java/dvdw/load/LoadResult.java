package dvdw.load;

import dvdw.staging.TableLoadResult;
import java.util.List;

/** A published batch: each table's row counts, and the warnings. */
public record LoadResult(int batchId, List<TableLoadResult> tables, List<String> warnings) {}
