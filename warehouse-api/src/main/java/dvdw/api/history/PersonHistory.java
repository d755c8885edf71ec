package dvdw.api.history;

import dvdw.api.paging.PagedResult;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A customer's or employee's versions, and the rentals that reference them.
 *
 * @param keyText the natural key as its source writes it
 * @param versions oldest first
 * @param rentals newest first
 * @param storeNames by {@code store_id}, to display that attribute
 */
public record PersonHistory(
        PersonType type,
        long id,
        String keyText,
        String name,
        List<MemberVersion> versions,
        List<DailyRentalCount> dailyRentalCounts,
        PagedResult<Rental> rentals,
        Map<Long, String> storeNames) {
    /** The rentals of one day that reference one version. */
    public record DailyRentalCount(int version, Instant dayStart, long rentalCount) {}

    public record Rental(
            String keyText,
            Instant rentedAt,
            @Nullable Instant returnedAt,
            boolean hasTimeOfDay,
            String film,
            String store,
            @Nullable BigDecimal price,
            int version) {}
}
