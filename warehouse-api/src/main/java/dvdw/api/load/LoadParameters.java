package dvdw.api.load;

import dvdw.staging.deletion.DeletionPolicy;
import java.util.Optional;
import java.util.Set;

/**
 * The arguments of one load, as a front end receives them: names, days and no time zone.
 *
 * @param append a source that the warehouse does not know continues the same business
 * @param backfill the days whose facts are extracted again
 * @param acceptedChecks the checks that do not block this batch
 */
public record LoadParameters(
        SourceSelection sources,
        boolean append,
        Optional<AsOf> asOf,
        Optional<DayRange> backfill,
        DeletionPolicy.Choice deletions,
        Set<String> acceptedChecks) {
    public static LoadParameters of(SourceSelection sources) {
        return new LoadParameters(
                sources, false, Optional.empty(), Optional.empty(), DeletionPolicy.Choice.CHECK, Set.of());
    }

    public LoadParameters withAsOf(AsOf exportTime) {
        return new LoadParameters(sources, append, Optional.of(exportTime), backfill, deletions, acceptedChecks);
    }

    public LoadParameters withAcceptedChecks(Set<String> checkNames) {
        return new LoadParameters(sources, append, asOf, backfill, deletions, checkNames);
    }
}
