package dvdw.console.page;

import dvdw.api.history.MemberVersion;
import dvdw.api.history.PersonHistory;
import dvdw.warehouse.MappedKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A customer's or employee's versions, and the rentals that reference them. */
public record PersonPage(PersonHistory history) {
    /**
     * A changed attribute as text.
     *
     * @param oldValue null in the first version
     */
    public record FormattedChange(String label, @Nullable String oldValue, String newValue) {}

    public List<FormattedChange> formatChanges(MemberVersion version) {
        return version.changes().stream()
                // The page's title already shows the name.
                .filter(change -> !(version.isFirst() && change.column().endsWith("_name")))
                .map(change -> new FormattedChange(
                        change.column().replaceFirst("^is_|_id$", "").replace('_', ' '),
                        version.isFirst() ? null : formatValue(change.column(), change.oldValue()),
                        formatValue(change.column(), change.newValue())))
                .toList();
    }

    private String formatValue(String column, @Nullable Object value) {
        return switch (value) {
            case null -> "none";
            case Boolean flag -> flag ? "yes" : "no";
            case Long storeId
            when column.equals("store_id") -> history.storeNames().getOrDefault(storeId, storeId.toString());
            case MappedKey store
            when column.equals("store_id") -> history.storeNames().getOrDefault(store.id(), store.code());
            default -> value.toString();
        };
    }
}
