package dvdw.analytics.report;

import java.util.Set;

/** The display format of a metric's column, derived from the column's name. */
enum ColumnFormat {
    /** Text from a source, shown unchanged. */
    TEXT,
    /** An enumerated value, which is translated. */
    CODE,
    ID,
    NUMBER,
    MONEY,
    PERCENT,
    DAY,
    MONTH;

    private static final Set<String> TEXT_COLUMNS = Set.of(
            "title",
            "category",
            "rating",
            "actor",
            "segment",
            "customer",
            "store",
            "film_to_offer",
            "reasons",
            "employee",
            "changed_from",
            "changed_to",
            "city",
            "country",
            "tier",
            "phone",
            "email",
            "check_name",
            "message");
    private static final Set<String> CODE_COLUMNS = Set.of("cause", "advice", "role", "change", "weekday", "outcome");
    private static final Set<String> MONEY_COLUMNS =
            Set.of("cost", "replacement_cost", "net_gain", "markdown_price", "stock_value", "difference");
    private static final Set<String> DAY_COLUMNS = Set.of("first_rental", "last_rental", "due_on", "changed_on");

    static ColumnFormat of(String column) {
        if (column.startsWith("is_") || column.endsWith("stage") || CODE_COLUMNS.contains(column)) {
            return CODE;
        } else if (column.endsWith("_store") || TEXT_COLUMNS.contains(column)) {
            return TEXT;
        } else if (column.endsWith("_id")) {
            return ID;
        } else if (column.endsWith("_percent")) {
            return PERCENT;
        } else if (column.startsWith("revenue") || MONEY_COLUMNS.contains(column)) {
            return MONEY;
        } else if (column.endsWith("month") || column.equals("cohort")) {
            return MONTH;
        }
        return DAY_COLUMNS.contains(column) ? DAY : NUMBER;
    }

    boolean isText() {
        return this == TEXT || this == CODE;
    }
}
