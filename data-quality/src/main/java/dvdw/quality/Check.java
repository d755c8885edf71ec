package dvdw.quality;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A query that returns the rows that violate a data quality rule, with its metadata.
 *
 * @param origin the name of its file in error messages
 * @param threshold the value of {@code {threshold}}; for a query without it, the maximum number of failed rows
 */
public record Check(
        String name,
        String origin,
        String summary,
        QualityDimension dimension,
        Severity severity,
        BigDecimal threshold,
        String advice,
        String query) {
    static final String THRESHOLD_PLACEHOLDER = "{threshold}";
    static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z_]+)}");

    public enum QualityDimension {
        COMPLETENESS,
        UNIQUENESS,
        CONSISTENCY,
        ACCURACY,
        TIMELINESS,
        VOLUME,
        DRIFT
    }

    public enum Severity {
        BLOCK,
        WARN,
        OFF
    }

    Check withSettings(Severity newSeverity, BigDecimal newThreshold) {
        return new Check(name, origin, summary, dimension, newSeverity, newThreshold, advice, query);
    }

    /** Replaces the placeholders that depend only on this check. A blocking check reads the batch, never a sample. */
    String resolveQuery() {
        boolean isBlocking = severity == Severity.BLOCK;
        return (isBlocking ? query.replace("{newest_fact_", "{fact_") : query)
                .replace(THRESHOLD_PLACEHOLDER, threshold.toPlainString())
                .replace("{is_blocking}", String.valueOf(isBlocking));
    }

    /** The names of the placeholders that remain after {@link #resolveQuery}. */
    Stream<String> listPlaceholders() {
        return PLACEHOLDER.matcher(resolveQuery()).results().map(match -> match.group(1));
    }

    boolean isWithinThreshold(long failedRowCount) {
        BigDecimal maxFailedRows = query.contains(THRESHOLD_PLACEHOLDER) ? BigDecimal.ZERO : threshold;
        return BigDecimal.valueOf(failedRowCount).compareTo(maxFailedRows) <= 0;
    }
}
