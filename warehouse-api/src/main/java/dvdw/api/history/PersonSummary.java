package dvdw.api.history;

import org.jspecify.annotations.Nullable;

/**
 * A search result.
 *
 * @param store the name of the current store, or null if it is unknown
 */
public record PersonSummary(
        long id, String keyText, String name, @Nullable String store, int versionCount) {}
