package dvdw.source.profile;

import java.util.List;

/**
 * The statistics of one column over the profiled rows.
 *
 * @param isCandidateKey every row has a value, and no two have the same
 * @param samples a few distinct values; none for a column whose name suggests a secret
 */
public record ColumnProfile(
        String name,
        ValueType type,
        double nullRatio,
        long distinctCount,
        boolean isCandidateKey,
        List<String> samples) {}
