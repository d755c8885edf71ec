package dvdw.api.export;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows one at a time. A value is a number, a boolean, null, or any other object, which is written as text. */
public interface RowWriter {
    void write(List<? extends @Nullable Object> row);

    void finish();

    static String formatValue(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value == null ? "" : value.toString();
    }
}
