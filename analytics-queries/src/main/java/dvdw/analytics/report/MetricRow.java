package dvdw.analytics.report;

import dvdw.warehouse.MappedKey;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a metric. */
record MetricRow(Function<String, @Nullable Object> values) {
    @Nullable
    Object getValue(String column) {
        return values.apply(column);
    }

    boolean hasValue(String column) {
        return getValue(column) != null;
    }

    String getText(String column) {
        return Objects.toString(getValue(column), "");
    }

    /** Identifies a member, unlike its code, which two sources may share. */
    String getId(String column) {
        return getValue(column) instanceof MappedKey key ? String.valueOf(key.id()) : getText(column);
    }

    /** Zero for null. */
    BigDecimal getDecimal(String column) {
        return toDecimal(getValue(column));
    }

    static BigDecimal toDecimal(@Nullable Object value) {
        if (value == null) {
            return BigDecimal.ZERO;
        }
        return value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString());
    }

    long getLong(String column) {
        return getDecimal(column).longValue();
    }

    boolean isTrue(String column) {
        return Boolean.TRUE.equals(getValue(column));
    }

    YearMonth getMonth(String column) {
        return YearMonth.from(LocalDate.parse(getText(column)));
    }
}
