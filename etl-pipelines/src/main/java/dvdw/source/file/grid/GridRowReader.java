package dvdw.source.file.grid;

import static dvdw.source.spi.RowSink.getCell;

import dvdw.extract.file.Grid;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.file.export.RowReader;
import dvdw.source.file.grid.KeyFormSampler.KeyForm;
import dvdw.source.parse.KeySyntax;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import dvdw.warehouse.Failure;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's data rows from a grid, skipping titles, empty rows, repeated headers, totals and footers.
 *
 * @param modelTables their key columns identify the header of another table within the grid
 */
public record GridRowReader(String extractName, Header header, ExtractSchema schema, List<SourceTable> modelTables)
        implements RowReader {
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)\\s*((grand |sub-? ?)?totals?\\b.*|sum\\b.*|summe|gesamt.*|.{0,20} total|合计|总计|小计)\\W*");

    /** The labels that are no title, unlike {@code Total Recall}. */
    private static final Pattern BARE_TOTAL =
            Pattern.compile("(?iu)\\s*((grand |sub-? ?)?totals?|sum|summe|gesamt\\w*|合计|总计|小计)[^\\p{L}]*");

    private static final int MAX_FOOTER_ROWS = 10;

    /** The row limits of .xls and .xlsx, at which Excel truncates a longer file. */
    private static final Set<Long> SPREADSHEET_ROW_LIMITS = Set.of(65_536L, 1_048_576L);

    @Override
    public LocalDate dayZero() {
        return header.grid().dayZero();
    }

    @Override
    public void readRows(RowSink sink, BooleanSupplier shouldContinue, Consumer<String> warnings) {
        RowFilter filter = new RowFilter(sink, shouldContinue);
        header.grid().scan(filter);
        if (shouldContinue.getAsBoolean()) {
            filter.swapDetectors.forEach(detector -> detector.refuseIfSwapped(extractName));
        }
        if (SPREADSHEET_ROW_LIMITS.contains(filter.lastLine)) {
            sink.reportTruncation();
            warnings.accept(extractName + " ends at line " + filter.lastLine
                    + ", where a spreadsheet truncates a longer file. Check that no rows are missing.");
        }
        filter.footerRows.keySet().forEach(filter::skipRow);
        if (filter.skippedCount > 0) {
            String countSuffix = filter.skippedCount == 1 ? "" : " and " + (filter.skippedCount - 1) + " more";
            warnings.accept(extractName + ": line " + filter.firstSkippedLine + countSuffix
                    + " skipped, as a total or a caption.");
        }
    }

    private static boolean isBlank(@Nullable String cell) {
        return cell == null || cell.isBlank();
    }

    private final class RowFilter implements Grid.Visitor {
        private final RowSink sink;
        private final BooleanSupplier shouldContinue;

        /** If the key is a constant, the first cell identifies a data row. */
        private final int keyIndex =
                Math.max(0, schema.findSourceIndex(schema.table().keyColumns().getFirst()));

        private final int width = header.names().size();
        private final boolean isDelimited = header.grid().isDelimited();

        /** A sheet has real empty cells, so there the last name NULL is more likely a name than a null marker. */
        private final int lastNameIndex = isDelimited ? -1 : schema.header().indexOf("last_name");

        /** Buffered rows, which are a footer if no data row follows them, and invalid rows otherwise. */
        private final Map<Long, @Nullable String[]> footerRows = new LinkedHashMap<>();

        private final List<DayMonthSwapDetector> swapDetectors = schema.table().columns().stream()
                .filter(column ->
                        !isDelimited && (column.type() == Column.Type.EVENT || column.type() == Column.Type.TIME))
                .map(column -> new DayMonthSwapDetector(column.name(), schema.findSourceIndex(column)))
                .toList();

        private final KeyFormSampler keyForms = new KeyFormSampler(header, BARE_TOTAL.asMatchPredicate());

        private @Nullable String[] previousRow = {};
        private int firstWidth;
        private long lastLine;
        private long skippedCount;
        private long firstSkippedLine;

        RowFilter(RowSink sink, BooleanSupplier shouldContinue) {
            this.sink = sink;
            this.shouldContinue = shouldContinue;
        }

        @Override
        public boolean row(long line, @Nullable String[] cells) {
            if (line > header.line()) {
                String key = getCell(cells, keyIndex);
                if (key != null && !key.isEmpty() && cells.length > 1 && isDataKey(key)) {
                    acceptDataRow(line, cells);
                } else {
                    classifyRow(line, cells);
                }
            }
            return shouldContinue.getAsBoolean();
        }

        @Override
        public void malformed(long line, String reason) {
            if (line > header.line()) {
                sink.rejectMalformedRow(line, reason);
            }
        }

        private boolean isDataKey(String key) {
            if (KeySyntax.isDigits(key)) {
                return true;
            }
            if (keyForms.getForm(keyIndex) == KeyForm.INTEGER) {
                return Character.isDigit(key.charAt(0));
            }
            return KeySyntax.isWordWithDigit(key)
                    && !key.endsWith(header.names().get(keyIndex))
                    && key.indexOf(':') < 0;
        }

        /** Handles a row whose key is not evidently one. */
        private void classifyRow(long line, @Nullable String[] cells) {
            List<String> nonBlankCells = Arrays.stream(cells)
                    .filter(Objects::nonNull)
                    .filter(cell -> !cell.isBlank() && !cell.equals("\u001a"))
                    .toList();
            String key = Objects.requireNonNullElse(getCell(cells, keyIndex), "");
            if (nonBlankCells.isEmpty() || isRepeatedHeader(line, cells)) {
                return;
            }
            // A row without this table's key may still be a row of another table that shares the grid.
            if (ValueParser.canParse(Column.Type.ID, key)
                    || (schema.sharing().isPresent() && hasValueOfType(Column.Type.EVENT, cells))) {
                acceptDataRow(line, cells);
            } else if (isTotal(key, nonBlankCells) && !hasValueOfType(Column.Type.EVENT, cells)) {
                skipRow(line);
            } else if (nonBlankCells.size() <= Math.max(1, width / 2)
                    && !isSparseDataRow(line, key, nonBlankCells.size())
                    && !hasValueOfType(Column.Type.ID, cells)
                    && footerRows.size() < MAX_FOOTER_ROWS) {
                if (line == header.line() + 1) {
                    skipRow(line);
                } else {
                    footerRows.put(line, cells);
                }
            } else {
                acceptDataRow(line, cells);
            }
        }

        private boolean isTotal(String key, List<String> nonBlankCells) {
            String label = nonBlankCells.getFirst();
            boolean hasLabel = TOTAL.matcher(label).matches();
            if (key.isBlank() || keyForms.getForm(keyIndex) == KeyForm.INTEGER) {
                return hasLabel;
            }
            if (BARE_TOTAL.matcher(key).matches() || !hasLabel) {
                return BARE_TOTAL.matcher(key).matches();
            }
            // Where keys are names, a total has only numbers after its label, and fewer values than a data row.
            return keyForms.getForm(keyIndex) == KeyForm.CODE
                    || (nonBlankCells.size()
                                    < Arrays.stream(previousRow)
                                            .filter(cell -> !isBlank(cell))
                                            .count()
                            && nonBlankCells.stream()
                                    .skip(1)
                                    .allMatch(cell -> ValueParser.canParse(Column.Type.MONEY, cell)));
        }

        /** Whether a row with few values has a text key, and is not a caption. */
        private boolean isSparseDataRow(long line, String key, int valueCount) {
            return !key.isBlank()
                    && switch (keyForms.getForm(keyIndex)) {
                        case INTEGER -> valueCount > 1 && KeySyntax.isSerialCode(key);
                        case CODE -> KeySyntax.isWordWithDigit(key.trim());
                        case NAME -> valueCount >= Math.min(2, width) || line == header.line() + 1;
                    };
        }

        /** Concatenated files repeat their header. After one with different columns, every value would be misread. */
        private boolean isRepeatedHeader(long line, @Nullable String[] cells) {
            List<String> names = Arrays.stream(cells)
                    .map(cell -> cell == null ? "" : ColumnMatcher.normalizeName(cell))
                    .toList();
            int unmovedCount = 0;
            int movedCount = 0;
            for (Column column : schema.table().columns()) {
                int index = schema.findSourceIndex(column);
                int foundIndex = index < 0
                        ? -1
                        : names.indexOf(
                                ColumnMatcher.normalizeName(header.names().get(index)));
                if (foundIndex >= 0 && foundIndex == index) {
                    unmovedCount++;
                } else if (foundIndex >= 0) {
                    movedCount++;
                }
            }
            String key = keyIndex < names.size() ? names.get(keyIndex) : "";
            boolean isOwnKey =
                    key.equals(ColumnMatcher.normalizeName(header.names().get(keyIndex)));
            if ((movedCount > 0 || !isOwnKey) && (unmovedCount + movedCount > 1 || isKeyColumn(key))) {
                throw Failure.refused(
                        extractName + ", line " + line + " is a second header, with other columns or another"
                                + " order. Save each part as a separate file.");
            }
            return isOwnKey;
        }

        private boolean isKeyColumn(String normalizedName) {
            return modelTables.stream()
                    .anyMatch(table -> ColumnMatcher.normalizeName(
                                    table.keyColumns().getFirst().name())
                            .equals(normalizedName));
        }

        private void skipRow(long line) {
            if (skippedCount++ == 0) {
                firstSkippedLine = line;
            }
        }

        private void acceptDataRow(long line, @Nullable String[] cells) {
            if (!footerRows.isEmpty()) {
                footerRows.forEach(this::sendRow);
                footerRows.clear();
            }
            sendRow(line, cells);
        }

        private void sendRow(long line, @Nullable String[] cells) {
            for (int index = 0; index < cells.length; index++) {
                String cell = cells[index];
                if (cell != null && (cell.length() <= 4 || cell.charAt(0) == ' ' || cell.charAt(0) == '=')) {
                    cells[index] = normalizeCell(cell, index);
                }
            }
            lastLine = line;
            previousRow = cells;
            firstWidth = firstWidth == 0 ? cells.length : firstWidth;
            if (!isDelimited) {
                swapDetectors.forEach(detector -> detector.inspectRow(line, cells));
            }
            if (isDelimited && cells.length != width && isShifted(cells)) {
                sink.rejectMalformedRow(line, "has " + cells.length + " values for " + width + " columns");
            } else {
                sink.acceptRow(line, cells, null);
            }
        }

        /** Returns null for a null marker, and unwraps {@code ="02134"}, which preserves zeros in a spreadsheet. */
        private @Nullable String normalizeCell(String cell, int index) {
            if (cell.length() > 2 && cell.startsWith("=\"") && cell.indexOf('"', 2) == cell.length() - 1) {
                return cell.substring(2, cell.length() - 1);
            }
            return switch (cell.trim()) {
                case "", "\\N" -> null;
                case "NULL", "null" -> index == lastNameIndex ? cell : null;
                default -> cell;
            };
        }

        /** Some exporters omit or add trailing empty cells, which is harmless if every value is valid for its column. */
        private boolean isShifted(@Nullable String[] cells) {
            for (int index = width; index < cells.length; index++) {
                if (!isBlank(cells[index])) {
                    return true;
                }
            }
            int lastTypedIndex = -1;
            for (Column column : schema.table().columns()) {
                String cell = getCell(cells, schema.findSourceIndex(column));
                if (!isBlank(cell) && !isValid(column, cell) && !hasNameKeys(column)) {
                    return true;
                }
                if (!isBlank(cell) && column.type() != Column.Type.TEXT) {
                    lastTypedIndex = Math.max(lastTypedIndex, schema.findSourceIndex(column));
                }
            }
            // Any value is valid as text, so a row that is wider than the others may contain a split value there.
            return cells.length > Math.max(width, firstWidth)
                    && Arrays.stream(cells).skip(lastTypedIndex + 1L).anyMatch(cell -> !isBlank(cell));
        }

        private boolean isValid(Column column, @Nullable String cell) {
            return ValueParser.canParse(column.type(), cell)
                    || (cell != null
                            && column.type() == Column.Type.ID
                            && KeySyntax.isWordWithDigit(cell.trim())
                            && keyForms.getForm(schema.findSourceIndex(column)) == KeyForm.CODE);
        }

        private boolean hasNameKeys(Column column) {
            return column.type() == Column.Type.ID && keyForms.getForm(schema.findSourceIndex(column)) == KeyForm.NAME;
        }

        private boolean hasValueOfType(Column.Type type, @Nullable String[] cells) {
            return schema.table().columns().stream()
                    .filter(column -> column.type() == type)
                    .anyMatch(column -> isValid(column, getCell(cells, schema.findSourceIndex(column))));
        }
    }
}
