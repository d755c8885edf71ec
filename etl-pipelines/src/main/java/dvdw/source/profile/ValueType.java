package dvdw.source.profile;

import dvdw.model.Column;
import dvdw.source.parse.ValueParser;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** The type that a column's text represents. */
public enum ValueType {
    EMPTY,
    INTEGER,
    DECIMAL,
    DATE,
    TIMESTAMP,
    BOOLEAN,
    TEXT;

    /** A few invalid values do not change a column's type. */
    private static final double MIN_MATCH_RATIO = 0.9;

    private static final Pattern INTEGER_TEXT = Pattern.compile("[-+]?\\d+(\\.0)?");
    private static final Pattern DECIMAL_TEXT = Pattern.compile("[-+]?\\d*[.,]\\d+");
    /** Without this, a code such as R-00001 could be read as an amount in rand. */
    private static final Pattern MONEY_HINT = Pattern.compile("\\p{Sc}|\\d[.,]\\d\\d\\b");

    static ValueType infer(Collection<String> values) {
        if (values.isEmpty()) {
            return EMPTY;
        }
        List<ValueType> types = values.stream().map(ValueType::classify).toList();
        for (List<ValueType> family : List.of(List.of(INTEGER, DECIMAL), List.of(DATE, TIMESTAMP))) {
            if (types.stream().filter(family::contains).count() >= MIN_MATCH_RATIO * types.size()) {
                return types.contains(family.getLast()) ? family.getLast() : family.getFirst();
            }
        }
        return types.stream().allMatch(BOOLEAN::equals) ? BOOLEAN : TEXT;
    }

    private static ValueType classify(String text) {
        if (INTEGER_TEXT.matcher(text).matches()) {
            return INTEGER;
        }
        if (DECIMAL_TEXT.matcher(text).matches()) {
            return DECIMAL;
        }
        if (ValueParser.canParse(Column.Type.TIME, text)) {
            return text.contains(":") ? TIMESTAMP : DATE;
        }
        if (MONEY_HINT.matcher(text).find() && ValueParser.canParse(Column.Type.MONEY, text)) {
            return DECIMAL;
        }
        return ValueParser.canParse(Column.Type.FLAG, text) ? BOOLEAN : TEXT;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    public boolean isNumeric() {
        return this == INTEGER || this == DECIMAL;
    }
}
