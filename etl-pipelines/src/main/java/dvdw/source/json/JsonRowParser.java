package dvdw.source.json;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.config.ReadOptions;
import dvdw.source.config.RentalPeriod;
import dvdw.source.config.SoftDeletes;
import dvdw.source.config.TableSettings;
import dvdw.source.parse.AbsentCell;
import dvdw.source.parse.NumberParser;
import dvdw.source.parse.ValueParseException;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Converts JSON objects to rows, for files and APIs. An object may omit fields, so a row has a cell for every
 * column of the model, one for a deletion marker, one for a currency, and then those of {@link JsonFieldLayout}. Only
 * after the last row is it known which columns the source lacks.
 */
public final class JsonRowParser {
    public static final JsonFactory JSON_FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(InputSizeLimits.MAX_JSON_DEPTH)
                    .maxStringLength(InputSizeLimits.MAX_ROW_CHARACTERS)
                    .build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private static final int MAX_CACHED_NAMES = 10_000;
    private static final int UNUSED_FIELD = -1;
    private static final int PERIOD_FIELD = -2;
    private static final int MARKER_FIELD = -3;

    /** The cells of one object, or the reason to reject it. */
    public final class Row {
        private final @Nullable Object[] cells;
        private final List<Map.Entry<String, String>> markerValues = new ArrayList<>(0);
        private final Predicate<String> hasColumn = this::hasField;
        private @Nullable RentalPeriod period;
        private @Nullable String rejectReason;

        private Row(int width) {
            cells = new Object[layout.getWidth()];
            Arrays.fill(cells, AbsentCell.INSTANCE);
            Arrays.fill(cells, width, width + 2, null);
        }

        public void sendTo(RowSink sink, long line) {
            layout.fillColumns(cells);
            if (period != null) {
                fillDates(period);
            }
            resolveOptionalColumns();
            markerValues.forEach(field -> applyMarker(field.getKey(), field.getValue()));
            if (!unreportedNames.isEmpty()) {
                unreportedNames.forEach(sink::reportUnusedColumn);
                unreportedNames.clear();
            }
            if (rejectReason == null) {
                sink.acceptRow(line, cells, null);
            } else {
                sink.rejectMalformedRow(line, rejectReason);
            }
        }

        /** Clears superseded fallbacks, and treats an omitted core field as empty once an earlier row had it. */
        private void resolveOptionalColumns() {
            for (int index = 0; index < isColumnSeen.length; index++) {
                Column column = table.columns().get(index);
                isColumnSeen[index] |= hasValue(index);
                boolean isOmitted = column.isRequiredIfPresent() && isColumnSeen[index] && !hasValue(index);
                if (isOmitted || columnMatcher.isSuperseded(column, hasColumn)) {
                    cells[index] = null;
                }
            }
        }

        /** Looking up the indexes also records the two columns as present. */
        private void fillDates(RentalPeriod dates) {
            int rentalDateIndex = getCellIndex(RentalPeriod.COLUMNS.get(0));
            int returnDateIndex = getCellIndex(RentalPeriod.COLUMNS.get(1));
            if (rentalDateIndex >= 0 && returnDateIndex >= 0 && !hasValue(rentalDateIndex)) {
                cells[rentalDateIndex] = dates.rentalDate();
                cells[returnDateIndex] = dates.returnDate();
            }
        }

        public boolean hasKey() {
            return layout.hasKey(cells);
        }

        private boolean hasField(String columnName) {
            int index = columnNames.indexOf(columnName);
            return index >= 0 && !(cells[index] instanceof AbsentCell);
        }

        private boolean hasValue(int cellIndex) {
            return cells[cellIndex] != null && !(cells[cellIndex] instanceof AbsentCell);
        }

        private void applyMarker(String name, String value) {
            int index = markerIndex;
            try {
                if (new SoftDeletes.Marker(name, findMarkerKind(name).orElseThrow(), index)
                        .isSet(table.name(), value, options)) {
                    cells[index] = "true";
                }
            } catch (ValueParseException e) {
                rejectReason = "has an unreadable " + name;
            }
        }
    }

    private final SourceTable table;
    private final ColumnMatcher columnMatcher;
    private final JsonFieldLayout layout;
    private final TableSettings settings;
    private final ReadOptions options;
    private final int markerIndex;
    private final List<String> columnNames;
    private final boolean[] isColumnSeen;
    private final Map<String, Integer> cellIndexes = new LinkedHashMap<>();
    private final Set<String> unusedNames = new HashSet<>();
    private final List<String> unreportedNames = new ArrayList<>();

    public JsonRowParser(SourceTable table, TableSettings settings) {
        this.table = table;
        this.columnMatcher = new ColumnMatcher(table, settings);
        this.layout = new JsonFieldLayout(table, columnMatcher, settings.constants());
        this.settings = settings;
        this.options = settings.options();
        this.markerIndex = columnMatcher.listColumns().size();
        this.columnNames = table.columns().stream().map(Column::name).toList();
        this.isColumnSeen = new boolean[columnNames.size()];
    }

    public static ExtractSchema createSchema(SourceTable table, String extractName, TableSettings settings) {
        List<Column> columns = new ColumnMatcher(table, settings).listColumns();
        ReadOptions options = settings.options();
        int width = columns.size();
        return new ExtractSchema(
                table,
                columns.stream().map(Column::name).toList(),
                List.of(),
                options,
                new ValueParser(extractName, options.toValueFormat()),
                List.of(new SoftDeletes.Marker("deleted", SoftDeletes.Kind.FLAG, width)),
                width + 1,
                List.of(),
                settings.sharing());
    }

    public Row createRow() {
        return new Row(markerIndex);
    }

    /** Parses the value at the parser's current token. */
    public Row parseRow(JsonParser parser) {
        Row row = createRow();
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            parseFields(parser, "", row);
        } else {
            parser.skipChildren();
            row.rejectReason = "is not an object with named fields";
        }
        return row;
    }

    private void parseFields(JsonParser parser, String prefix, Row row) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            parseField(parser, prefix.isEmpty() ? name : prefix + name, row);
        }
    }

    /** Reads the value of one field. The fields of a nested object are named by dotted paths. */
    public void parseField(JsonParser parser, String name, Row row) {
        JsonToken token = parser.currentToken();
        int cellIndex = token.isStructStart() && isEmbeddedEntity(name) ? UNUSED_FIELD : getCellIndex(name);
        if (cellIndex == PERIOD_FIELD && token == JsonToken.VALUE_STRING) {
            row.period = RentalPeriod.of(parser.getString());
        } else if (cellIndex == MARKER_FIELD && token.isScalarValue()) {
            row.cells[markerIndex] = "false";
            if (token != JsonToken.VALUE_NULL) {
                row.markerValues.add(Map.entry(name, parser.getString()));
            }
        } else if (cellIndex < 0 && token == JsonToken.START_OBJECT) {
            parseFields(parser, name + ".", row);
        } else if (cellIndex < 0) {
            if (cellIndex == UNUSED_FIELD
                    && unusedNames.size() < MAX_CACHED_NAMES
                    && unusedNames.add(name)
                    && settings.sharing()
                            .map(sharing -> sharing.isReportedAsUnused(name))
                            .orElse(true)) {
                unreportedNames.add(name);
            }
            parser.skipChildren();
        } else if (token.isStructStart()) {
            parser.skipChildren();
            row.rejectReason = "has a list or an object as its " + name;
        } else if (token == JsonToken.VALUE_NULL) {
            row.cells[cellIndex] = row.hasValue(cellIndex) ? row.cells[cellIndex] : null;
        } else {
            String text = parser.getString();
            String value = token == JsonToken.VALUE_NUMBER_FLOAT ? NumberParser.disambiguateDecimal(text) : text;
            if (row.hasValue(cellIndex) && !value.equals(row.cells[cellIndex])) {
                row.rejectReason = "has two values for " + name;
            }
            row.cells[cellIndex] = value;
        }
    }

    /** A source may embed a related entity, such as a customer's address, under the name of a fallback column. */
    private boolean isEmbeddedEntity(String name) {
        int cellIndex = getCellIndex(name);
        return cellIndex >= 0
                && cellIndex < columnNames.size()
                && table.columns().get(cellIndex).primaryName() != null;
    }

    private int getCellIndex(String name) {
        Integer cellIndex = cellIndexes.get(name);
        if (cellIndex == null) {
            cellIndex = layout.findCellIndex(name).orElseGet(() -> findAuxiliaryIndex(name));
            if (cellIndexes.size() < MAX_CACHED_NAMES) {
                cellIndexes.put(name, cellIndex);
            }
        }
        return cellIndex;
    }

    private int findAuxiliaryIndex(String name) {
        if (RentalPeriod.isPeriodColumn(table, name)) {
            return PERIOD_FIELD;
        }
        if (findMarkerKind(name).isPresent()) {
            return MARKER_FIELD;
        }
        return ColumnMatcher.isCurrency(table, name) ? markerIndex + 1 : UNUSED_FIELD;
    }

    private Optional<SoftDeletes.Kind> findMarkerKind(String name) {
        return options.softDeletes()
                .classifyColumn(table, name, !options.softDeletes().declared().isEmpty())
                .filter(_ -> settings.canMarkDeleted(name));
    }

    /** After the last row: refuses the extract if no row had a required column, and warns of other absent columns. */
    public Optional<String> checkColumns(String extractName, Predicate<Column> isRequired) {
        List<String> fieldNames = new ArrayList<>(cellIndexes.keySet());
        columnMatcher.requireColumns(extractName, fieldNames, isRequired);
        return columnMatcher.findAbsentColumnWarning(extractName, fieldNames);
    }
}
