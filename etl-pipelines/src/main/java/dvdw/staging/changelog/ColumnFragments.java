package dvdw.staging.changelog;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The SQL fragments that depend on a table's columns, by placeholder name. A comparison is between a change log row,
 * {@code staged}, and a landed row, {@code incoming}.
 */
public record ColumnFragments(SourceTable table) {
    /** The suffix of a column name in {@code etl_absent_columns} if its value is a date without a time of day. */
    public static final String TIME_OF_DAY_SUFFIX = ".time";

    /** A correction rarely changes this many core values at once. */
    private static final int MIN_DIFFERENCES_BETWEEN_FACTS = 3;

    static final List<String> AUDIT_COLUMNS = List.of(
            "etl_changed_at",
            "etl_load_time",
            "etl_checksum",
            "etl_line",
            "etl_extract_id",
            "etl_batch_id",
            "etl_state",
            "etl_source_system",
            "etl_update_precision",
            "etl_utc_offsets",
            "etl_absent_columns");

    Map<String, String> toMap() {
        Map<String, String> fragments = new HashMap<>();
        addColumnLists(fragments);
        addComparisons(fragments);
        addEventFragments(fragments);
        return fragments;
    }

    /** The select list that copies the row {@code staged}, with the expressions in {@code replacements} by column. */
    public String buildCopySelectList(Map<String, String> replacements) {
        return listLogColumns()
                .map(name -> replacements.getOrDefault(name, "staged." + name))
                .collect(joining(", "));
    }

    private void addColumnLists(Map<String, String> fragments) {
        List<Column> values = table.listValueColumns();
        fragments.put("leading_key", table.keyColumns().getFirst().name());
        fragments.put("key", joinWithCommas(table.keyColumns(), "%s"));
        fragments.put("columns", joinWithCommas(table.columns(), "%s"));
        fragments.put("change_log_columns", listLogColumns().collect(joining(", ")));
        fragments.put("audit_columns", "last_update, " + String.join(", ", AUDIT_COLUMNS));
        fragments.put("value_columns", joinWithCommas(values, "%s"));
        fragments.put("incoming_value_columns", joinWithCommas(values, "incoming.%s"));
        fragments.put(
                "carried_columns",
                joinWithCommas(
                        values,
                        "staging.carry_forward(%s, ('%<s' = any(absent_columns)) is true) over changes as %<s"));
        fragments.put(
                "completed_columns",
                Stream.concat(
                                table.keyColumns().stream().map(column -> "incoming." + column.name()),
                                values.stream().map(ColumnFragments::buildCompletedColumn))
                        .collect(joining(",\n        ")));
        fragments.put("amount", table.findAmount().map(Column::name).orElse("0"));
        fragments.put("raw_text", buildRowText(table.columns(), "staged"));
        fragments.put(
                "has_required_values",
                joinColumns(values.stream().filter(Column::isRequired).toList(), "%s is not null", " and ", "true"));
    }

    private void addComparisons(Map<String, String> fragments) {
        String sameColumns = table.listValueColumns().stream()
                .map(column -> "(staged.%s is not distinct from incoming.%<s or %s)"
                        .formatted(column.name(), buildKeepsStoredValue(column, "staged")))
                .collect(joining(" and ", "(", table.listValueColumns().isEmpty() ? "true)" : ")"));
        String sameValues = "(case when 'deleted' in (staged.etl_state, incoming.etl_state)"
                + " then staged.etl_state = incoming.etl_state else " + sameColumns + " end is true)";
        String sameUpdateTime = """
                (incoming.last_update is null or incoming.last_update = staged.last_update
                or (incoming.last_update < staging.end_of_update(staged.last_update, staged.etl_update_precision)
                and staged.last_update < staging.end_of_update(incoming.last_update, incoming.etl_update_precision)))""";
        String sameOffset =
                "(incoming.etl_utc_offsets[1] is null or incoming.etl_utc_offsets[1] = staged.etl_utc_offsets[1])";
        fragments.put("same_key", "(" + joinColumns(table.keyColumns(), "staged.%s = incoming.%<s", " and ", "") + ")");
        fragments.put("same_values", sameValues);
        fragments.put(
                "same_row",
                "((staged.etl_state = incoming.etl_state and %s and %s and %s) is true)"
                        .formatted(sameValues, sameUpdateTime, sameOffset));
        fragments.put(
                "differs_only_in_absent_values",
                table.listValueColumns().stream()
                        .map(column -> ("(staged.%s is not distinct from incoming.%<s or %s"
                                        + " or '%1$s' = any(staged.etl_absent_columns || incoming.etl_absent_columns))")
                                .formatted(
                                        column.name(),
                                        column.isOptionalEvent() ? "staged." + column.name() + " is null" : "false"))
                        .collect(joining(
                                " and ", "((", table.listValueColumns().isEmpty() ? "true) is true)" : ") is true)")));
    }

    private void addEventFragments(Map<String, String> fragments) {
        List<Column> events = table.eventColumns();
        List<Column> eventTime = table.findEventTime().stream().toList();
        List<Column> identity = Stream.of(table.keyColumns(), eventTime, table.identifyingColumns())
                .flatMap(List::stream)
                .toList();
        fragments.put("has_events", String.valueOf(!eventTime.isEmpty()));
        fragments.put("event_time", joinColumns(eventTime, "%s", "", "null::timestamptz"));
        fragments.put("newest_event", "greatest(" + joinColumns(events, "%s", ", ", "null::timestamptz") + ")");
        fragments.put("event_values", joinWithCommas(events, "('%s', %<s)"));
        fragments.put("adds_event", joinWithOr(events, "(staged.%s is null and incoming.%<s is not null)"));
        fragments.put(
                "clears_event",
                joinWithOr(
                        events,
                        "(staged.%s is not null and incoming.%<s is null"
                                + " and ('%<s' = any(incoming.etl_absent_columns)) is not true)"));
        fragments.put("has_other_event_time", joinWithOr(eventTime, "staged.%s <> incoming.%<s"));
        List<Column> coreColumns = eventTime.isEmpty()
                ? List.of()
                : table.listValueColumns().stream()
                        .filter(column ->
                                column.isCore() || (column.primaryName() != null && identity.contains(column)))
                        .toList();
        fragments.put(
                "is_different_fact",
                "((" + joinWithOr(eventTime, "staged.%s <> incoming.%<s") + " and "
                        + joinWithOr(table.identifyingColumns(), "staged.%s <> incoming.%<s") + ") or "
                        + joinColumns(coreColumns, "((staged.%s <> incoming.%<s) is true)::integer", " + ", "0")
                        + " >= "
                        + MIN_DIFFERENCES_BETWEEN_FACTS + ")");
        fragments.put(
                "identity_hash",
                coreColumns.isEmpty()
                        ? "0"
                        : "hash_record_extended(row(" + joinWithCommas(coreColumns, "%s") + "), 0)");
        fragments.put("incoming_identity", buildRowText(identity, "incoming"));
        fragments.put("staged_identity", buildRowText(identity, "staged"));
    }

    /** A row with a checksum comes from a database, so no spreadsheet has truncated its timestamps. */
    private static String buildKeepsStoredValue(Column column, String storedAlias) {
        String isAbsent = "'" + column.name() + "' = any(incoming.etl_absent_columns)";
        return column.type().isTime()
                ? ("%s or (incoming.etl_checksum is null and staging.is_truncation_of(incoming.%s, %s.%2$s))"
                                + " or ('%2$s" + TIME_OF_DAY_SUFFIX
                                + "' = any(incoming.etl_absent_columns) and incoming.%2$s::date = %3$s.%2$s::date)")
                        .formatted(isAbsent, column.name(), storedAlias)
                : isAbsent;
    }

    private static String buildCompletedColumn(Column column) {
        return "case when %s then baseline.%s else incoming.%<s end as %<s"
                .formatted(buildKeepsStoredValue(column, "baseline"), column.name());
    }

    private Stream<String> listLogColumns() {
        return Stream.concat(table.columns().stream().map(Column::name), AUDIT_COLUMNS.stream());
    }

    private static String buildRowText(List<Column> columns, String alias) {
        return columns.stream()
                .map(column -> (column.type() == Column.Type.ID ? "'%s=' || dw.key_text(%s.%1$s)" : "'%s=' || %s.%1$s")
                        .formatted(column.name(), alias))
                .collect(joining(", ", "concat_ws(', ', ", ")"));
    }

    private static String joinWithOr(List<Column> columns, String template) {
        return "(" + joinColumns(columns, template, " or ", "false") + ")";
    }

    private static String joinWithCommas(List<Column> columns, String template) {
        return joinColumns(columns, template, ", ", "");
    }

    private static String joinColumns(List<Column> columns, String template, String separator, String ifEmpty) {
        return columns.isEmpty()
                ? ifEmpty
                : columns.stream()
                        .map(column -> template.formatted(column.name()))
                        .collect(joining(separator));
    }
}
