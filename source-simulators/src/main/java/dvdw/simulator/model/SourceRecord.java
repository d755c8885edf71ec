package dvdw.simulator.model;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One state of one row of a source table. Money is in cents, and timestamps are those of {@link SimulationCalendar}. */
public interface SourceRecord {
    SakilaTable table();

    /** The primary key; for a link table, {@code film_id}. */
    int id();

    long updatedAt();

    /** The values in the order of {@link SakilaTable#getColumns}. */
    List<@Nullable Object> getValues();

    default String[] formatValues() {
        List<@Nullable Object> values = getValues();
        String[] texts = new String[values.size()];
        Arrays.setAll(texts, column -> formatValue(values.get(column)));
        return texts;
    }

    static @Nullable String formatValue(@Nullable Object value) {
        if (value instanceof LocalDateTime time) {
            // Several times faster than a DateTimeFormatter, and most values are timestamps.
            return time.toLocalDate() + " " + time.toLocalTime() + (time.getSecond() == 0 ? ":00" : "");
        }
        return value == null ? null : value.toString();
    }

    static List<@Nullable Object> of(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    static BigDecimal toDecimal(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }
}
