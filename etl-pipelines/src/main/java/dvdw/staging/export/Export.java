package dvdw.staging.export;

import dvdw.staging.landing.LandedExport;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A landed export with its export time.
 *
 * @param time when its rows were current; null if it is undated and there is no event
 * @param newestEvent the newest event in the files that were exported with it, excluding outliers
 * @param isBackfill a later export of its table is already published, other than a peer's
 * @param precedesPeerExport a peer's export with a later time is already staged
 */
public record Export(
        LandedExport landed,
        @Nullable Instant time,
        @Nullable Instant newestEvent,
        boolean isBackfill,
        boolean precedesPeerExport) {
    /** Whether its changes are inserted into their keys' history, instead of following the latest change. */
    public boolean precedesStagedExport() {
        return isBackfill || precedesPeerExport;
    }

    public int id() {
        return landed.id();
    }
}
