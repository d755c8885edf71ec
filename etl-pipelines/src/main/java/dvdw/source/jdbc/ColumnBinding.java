package dvdw.source.jdbc;

import dvdw.model.Column;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.parse.NumberParser;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a source column to its target type and to its cell index in each fetched row. */
record ColumnBinding(SourceColumn column, Column.Type type, int index) {
    static @Nullable Object[] createRowBuffer(List<ColumnBinding> bindings) {
        return new Object[bindings.stream().mapToInt(ColumnBinding::index).max().orElseThrow() + 1];
    }

    /** An id is passed on as a {@code Long}, if it fits. */
    boolean isId() {
        return type == Column.Type.ID && column.kind() == Kind.INTEGER;
    }

    String normalizeText(String text) {
        return switch (column.kind()) {
            case DECIMAL -> NumberParser.disambiguateDecimal(text);
            case WIDENED_FLOAT -> NumberParser.disambiguateDecimal(formatAsFloat(text));
            default -> text;
        };
    }

    /** The shortest decimal that identifies the 32-bit value: 12345.67 for 12345.669921875. */
    private static String formatAsFloat(String widened) {
        return new BigDecimal(Float.toString(Float.parseFloat(widened)))
                .stripTrailingZeros()
                .toPlainString();
    }
}
