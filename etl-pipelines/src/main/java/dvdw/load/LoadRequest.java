package dvdw.load;

import dvdw.source.config.SourceSettings;
import dvdw.source.spi.BackfillInterval;
import dvdw.staging.deletion.DeletionPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The sources to load, and the options that apply to this load only.
 *
 * @param append a source that the warehouse does not know continues the same business
 * @param accepted the blocking checks whose failures the user accepts
 */
public record LoadRequest(
        List<SourceSettings> sources,
        boolean append,
        Optional<Instant> asOf,
        Optional<BackfillInterval> period,
        DeletionPolicy.Choice deletions,
        Set<String> accepted) {
    public static LoadRequest of(List<SourceSettings> sources) {
        return new LoadRequest(
                sources, false, Optional.empty(), Optional.empty(), DeletionPolicy.Choice.CHECK, Set.of());
    }

    public LoadRequest appending() {
        return new LoadRequest(sources, true, asOf, period, deletions, accepted);
    }

    public LoadRequest asOf(Instant time) {
        return new LoadRequest(sources, append, Optional.of(time), period, deletions, accepted);
    }

    public LoadRequest during(BackfillInterval days) {
        return new LoadRequest(sources, append, asOf, Optional.of(days), deletions, accepted);
    }

    public LoadRequest deletions(DeletionPolicy.Choice choice) {
        return new LoadRequest(sources, append, asOf, period, choice, accepted);
    }

    public LoadRequest accepting(String... checks) {
        return new LoadRequest(sources, append, asOf, period, deletions, Set.of(checks));
    }
}
