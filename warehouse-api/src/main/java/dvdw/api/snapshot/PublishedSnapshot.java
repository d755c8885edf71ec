package dvdw.api.snapshot;

import java.time.YearMonth;
import java.util.List;

/**
 * The months and stores for which one version of the data has reports.
 *
 * @param months those with a rental or payment, newest first; empty until a rental is loaded
 */
public record PublishedSnapshot(DataVersion version, List<YearMonth> months, List<StoreLabel> stores) {}
