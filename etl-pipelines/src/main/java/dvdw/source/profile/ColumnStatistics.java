package dvdw.source.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Accumulates one column's values. It keeps a 64-bit hash per row, so memory does not depend on their length. */
final class ColumnStatistics {
    static final long NULL_HASH = 0;

    private static final int TYPE_SAMPLE_SIZE = 500;
    private static final int SAMPLE_COUNT = 3;
    private static final int MAX_SAMPLE_LENGTH = 40;
    private static final Pattern NULL_MARKER = Pattern.compile("|NULL|null|\\\\N");
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)passw|pwd|token|secret|api.?key|\\bpin\\b|card.?n|cvv|iban|ssn");

    private final String name;
    private final List<String> firstValues = new ArrayList<>();
    private long[] hashes = new long[0];

    ColumnStatistics(String name) {
        this.name = name;
    }

    void setValue(int rowIndex, @Nullable String cell) {
        String value = cell == null ? "" : cell.strip();
        if (NULL_MARKER.matcher(value).matches()) {
            return;
        }
        if (rowIndex >= hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * rowIndex + 16);
        }
        hashes[rowIndex] = value.chars().asLongStream().reduce(1, ColumnStatistics::combineHashes);
        if (firstValues.size() < TYPE_SAMPLE_SIZE) {
            firstValues.add(value.length() > MAX_SAMPLE_LENGTH ? value.substring(0, MAX_SAMPLE_LENGTH) + "..." : value);
        }
    }

    long getHash(int rowIndex) {
        return rowIndex < hashes.length ? hashes[rowIndex] : NULL_HASH;
    }

    static long combineHashes(long first, long second) {
        return Long.rotateLeft((first ^ second) * 0x9E3779B97F4A7C15L, 31) + 1;
    }

    ColumnProfile toProfile(int rowCount) {
        long[] present = Arrays.stream(hashes).filter(hash -> hash != NULL_HASH).toArray();
        long distinctCount = Arrays.stream(present).distinct().count();
        return new ColumnProfile(
                name,
                ValueType.infer(firstValues),
                rowCount == 0 ? 0 : 1 - (double) present.length / rowCount,
                distinctCount,
                rowCount > 0 && distinctCount == rowCount,
                SECRET_NAME.matcher(name).find()
                        ? List.of()
                        : firstValues.stream().distinct().limit(SAMPLE_COUNT).toList());
    }
}
