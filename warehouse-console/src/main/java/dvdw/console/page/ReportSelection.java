package dvdw.console.page;

import dvdw.api.snapshot.PublishedSnapshot;
import dvdw.api.snapshot.StoreLabel;
import dvdw.warehouse.Failure;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The month and store that the report's filter form selects.
 *
 * @param month null for the last complete month
 * @param storeId null for all stores
 */
public record ReportSelection(
        @Nullable YearMonth month, @Nullable Long storeId) {
    public static final ReportSelection LATEST = new ReportSelection(null, null);

    private static final int MAX_LIKELY_MONTH_COUNT = 13;
    private static final int MAX_LIKELY_STORE_COUNT = 20;
    /** The latest complete month, and the one before and after it. */
    private static final int ADJACENT_MONTH_COUNT = 3;

    /** The selections likely to follow the latest report, in order: adjacent months, its stores, older months. */
    public static List<ReportSelection> listLikelySelections(PublishedSnapshot snapshot, YearMonth latestMonth) {
        List<ReportSelection> selections = new ArrayList<>(snapshot.months().stream()
                .filter(month -> !month.isAfter(latestMonth.plusMonths(1)))
                .limit(MAX_LIKELY_MONTH_COUNT)
                .map(month -> new ReportSelection(month, null))
                .toList());
        selections.addAll(
                Math.min(ADJACENT_MONTH_COUNT, selections.size()),
                snapshot.stores().stream()
                        .limit(MAX_LIKELY_STORE_COUNT)
                        .map(store -> new ReportSelection(latestMonth, store.id()))
                        .toList());
        return selections;
    }

    public void requireAvailableIn(PublishedSnapshot snapshot) {
        if (month != null && !snapshot.months().contains(month)) {
            throw Failure.usage(
                    "There are no rentals or payments in " + month + ". Choose a month from the report's list.");
        }
        if (storeId != null && snapshot.stores().stream().map(StoreLabel::id).noneMatch(storeId::equals)) {
            throw Failure.usage("There is no store " + storeId + ". Choose one from the report's list.");
        }
    }
}
