package dvdw.source.parse;

import dvdw.model.Column;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Infers one aspect of an extract's format, such as the {@link DateOrder}, by sampling its values on demand. */
final class FormatInference<T extends Enum<T>> {
    private final Class<T> formatType;
    private final BiFunction<Column.Type, String, Set<T>> validFormatFinder;
    private final int minCandidateCount;
    private final ValueSampler sampler;
    private @Nullable Set<T> candidates;

    /**
     * @param validFormatFinder returns the formats in which a value is valid, or none if the value is no evidence
     * @param minCandidateCount sampling stops when only this many formats remain
     */
    FormatInference(
            Class<T> formatType,
            BiFunction<Column.Type, String, Set<T>> validFormatFinder,
            int minCandidateCount,
            ValueSampler sampler) {
        this.formatType = formatType;
        this.validFormatFinder = validFormatFinder;
        this.minCandidateCount = minCandidateCount;
        this.sampler = sampler;
    }

    /** The only format that is valid for this extract or, if several are, the only one valid for its whole export. */
    Optional<T> inferFormat(Stream<FormatInference<T>> exportInferences) {
        Set<T> remaining = EnumSet.allOf(formatType);
        remaining.retainAll(getCandidates());
        if (remaining.size() > 1) {
            exportInferences.forEach(other -> remaining.retainAll(other.getCandidates()));
        }
        return remaining.size() == 1 ? remaining.stream().findFirst() : Optional.empty();
    }

    private synchronized Set<T> getCandidates() {
        if (candidates == null) {
            Set<T> remaining = EnumSet.allOf(formatType);
            sampler.sampleValues((type, text) -> {
                Set<T> validFormats = validFormatFinder.apply(type, text);
                if (!validFormats.isEmpty()) {
                    remaining.retainAll(validFormats);
                }
                return remaining.size() > minCandidateCount;
            });
            candidates = remaining;
        }
        return candidates;
    }
}
