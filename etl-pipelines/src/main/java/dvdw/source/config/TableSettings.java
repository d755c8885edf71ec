package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.settings.Setting;
import dvdw.source.parse.ValueParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The mapping of one model table to its source.
 *
 * @param sourceName the name of its file, sheet or database table, or the last segment of its URL
 * @param query SQL to read instead of a database table
 * @param columns by model column, the source's name for it, where that differs; several names are a composite key
 * @param constants by model column, the value that it has in every row
 * @param header the column names of a file without a header row
 * @param widths the column widths of fixed-width text; empty for any other source
 * @param sharing present if other tables read the same rows
 */
public record TableSettings(
        String sourceName,
        Optional<String> query,
        Map<String, List<String>> columns,
        Map<String, String> constants,
        List<String> header,
        List<Integer> widths,
        ReadOptions options,
        Optional<SharedSource> sharing) {
    private static final int MAX_WIDTH = 100_000;

    static TableSettings defaults(SourceTable table, ReadOptions options) {
        return new TableSettings(
                table.name(), Optional.empty(), Map.of(), Map.of(), List.of(), List.of(), options, Optional.empty());
    }

    static TableSettings parseSection(Setting section, SourceTable table, ReadOptions inherited) {
        section.allowing(Stream.concat(
                        Stream.of("from", "query", "columns", "constants", "header", "widths"),
                        ReadOptions.KEYS.stream())
                .toArray(String[]::new));
        if (section.get("query").isPresent() && section.get("from").isPresent()) {
            throw section.get("query").createError("replaces a table, so it cannot be combined with \"from\"");
        }
        List<String> header = new ArrayList<>();
        section.get("header").items().forEach(name -> header.add(name.text().orElse("")));
        if (header.size() == 1) {
            throw section.get("header")
                    .createError("must list the file's column names, such as ["
                            + table.keyColumns().getFirst().name() + ", ...]");
        }
        return new TableSettings(
                section.get("from").text().orElse(table.name()),
                // The query is run as a subquery, where a trailing semicolon is a syntax error.
                section.get("query").text().map(query -> query.replaceFirst(";\\s*(--.*\\s*)*+\\z", "")),
                parseColumnNames(section.get("columns"), table),
                parseConstants(section, table),
                List.copyOf(header),
                parseWidths(section.get("widths"), header.size()),
                inherited.withOverrides(section, List.of(table)),
                Optional.empty());
    }

    /** The settings as they are hashed into a file's digest. Digests are stored, so this format must not change. */
    public String formatForDigest() {
        Map<String, Object> mappings = new TreeMap<>();
        columns.forEach((column, names) -> mappings.put(column, names.size() == 1 ? names.getFirst() : names));
        constants.forEach((column, value) -> mappings.put(column, "constant " + value));
        return ("TableSettings[sourceName=%s, query=%s, columns=%s, header=%s, options=ReadOptions[zone=%s,"
                        + " hasOwnZone=%s, encoding=%s, dateOrder=%s, decimalMark=%s, delimiter=%s, snapshot=%s,"
                        + " values=%s, softDeletes=%s]]")
                .formatted(
                        sourceName,
                        query,
                        mappings,
                        widths.isEmpty() ? header : header + ", widths=" + widths,
                        options.zone(),
                        options.hasOwnZone(),
                        options.encoding(),
                        options.dateOrder(),
                        options.decimalSeparator(),
                        options.delimiter(),
                        options.snapshot(),
                        options.values(),
                        options.softDeletes());
    }

    TableSettings withOptions(ReadOptions newOptions) {
        return new TableSettings(sourceName, query, columns, constants, header, widths, newOptions, sharing);
    }

    TableSettings withSharing(SharedSource newSharing, Map<String, List<String>> newColumns) {
        return new TableSettings(
                sourceName, query, newColumns, constants, header, widths, options, Optional.of(newSharing));
    }

    /** The other tables that read the same rows, in the model's order. */
    public List<SourceTable> listSharingTables() {
        return sharing.map(SharedSource::listOtherTables).orElse(List.of());
    }

    public boolean canMarkDeleted(String columnName) {
        return sharing.map(shared -> shared.canMarkDeleted(columnName)).orElse(true);
    }

    /** Whether both read the same query, or the same name. */
    boolean hasSameSource(TableSettings other) {
        if (query.isPresent() || other.query.isPresent()) {
            return query.equals(other.query);
        }
        return getNameStem().equals(other.getNameStem());
    }

    /** A file may be named with or without its extension, and in the singular or the plural. */
    private String getNameStem() {
        return ColumnMatcher.normalizeName(
                sourceName.replaceFirst("(?i)s?(\\.(csv|tsv|txt|xlsx?|jsonl?|xml|parquet))?$", ""));
    }

    private static Map<String, List<String>> parseColumnNames(Setting section, SourceTable table) {
        Map<String, List<String>> columns = new TreeMap<>();
        listEntries(section, table).forEach((column, entry) -> {
            List<String> names = !entry.items().isEmpty()
                    ? entry.items().stream().map(Setting::requiredText).toList()
                    : List.of(entry.requiredText());
            if (names.size() > 1 && column.type() != Column.Type.ID) {
                throw entry.createError("lists several columns, but only a key can be composite");
            }
            if (names.stream().map(ColumnMatcher::normalizeName).distinct().count() < names.size()) {
                throw entry.createError("lists a column twice");
            }
            columns.put(column.name(), names);
        });
        return columns;
    }

    private static List<Integer> parseWidths(Setting section, int headerSize) {
        List<Integer> widths = new ArrayList<>();
        for (Setting item : section.items()) {
            widths.add(item.getNonNegativeInt()
                    .filter(width -> width > 0 && width <= MAX_WIDTH)
                    .orElseThrow(() -> item.createError("must be a number of characters from 1 to " + MAX_WIDTH)));
        }
        if (!widths.isEmpty() && headerSize > 0 && widths.size() != headerSize) {
            throw section.createError("lists " + widths.size() + " widths for the " + headerSize + " names of header");
        }
        return List.copyOf(widths);
    }

    private static Map<String, String> parseConstants(Setting section, SourceTable table) {
        Map<String, String> constants = new TreeMap<>();
        listEntries(section.get("constants"), table).forEach((column, entry) -> {
            if (section.get("columns").get(column.name()).isPresent()) {
                throw entry.createError("is also under \"columns\". Remove one of the two");
            }
            String value = entry.requiredText();
            if (column.type() == Column.Type.ID ? value.isBlank() : !ValueParser.canParse(column.type(), value)) {
                throw entry.createError("is \"" + value + "\", which is not a valid " + column.name());
            }
            constants.put(column.name(), value);
        });
        return constants;
    }

    /** The entries of a section whose keys must be columns of {@code table}. */
    private static Map<Column, Setting> listEntries(Setting section, SourceTable table) {
        section.allowing(table.columns().stream().map(Column::name).toArray(String[]::new));
        Map<String, Setting> entries = section.entries();
        Map<Column, Setting> byColumn = new LinkedHashMap<>();
        table.columns().stream()
                .filter(column -> entries.containsKey(column.name()))
                .forEach(column -> byColumn.put(column, section.get(column.name())));
        return byColumn;
    }
}
