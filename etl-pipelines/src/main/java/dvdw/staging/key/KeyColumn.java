package dvdw.staging.key;

import dvdw.model.Column;
import dvdw.source.parse.AbsentCell;
import dvdw.source.parse.KeyParser;
import dvdw.source.parse.KeySyntax;
import dvdw.source.parse.ValueParseException;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps one key column of a split. Until the column proves to be text, a value that is not an integer is a typo. */
final class KeyColumn {
    /** Any integer of this length is below the mapped ids. */
    private static final int MAX_PLAIN_LENGTH = 18;

    /** The integers before a sample count against its codes up to this number. */
    private static final int MAX_PRECEDING_INTEGERS = 1000;

    private static final int MIN_CODES_AFTER_INTEGERS = 3;

    private final KeyMap keyMap;
    private final KeyDomain domain;
    private final ExtractSchema schema;
    private final KeyParser parser;
    private final Column column;
    private final int cellIndex;
    private final boolean isShared;
    private final boolean hasValueMappings;

    /** In an optional reference to a fact, such as a payment's rental, 0 means none. */
    private final boolean isZeroEmpty;

    private long integerCount;
    private boolean isText;

    KeyColumn(KeyMap keyMap, KeyDomain domain, ExtractSchema schema, KeyParser parser, Column column) {
        this.keyMap = keyMap;
        this.domain = domain;
        this.schema = schema;
        this.parser = parser;
        this.column = column;
        this.cellIndex = schema.indexOf(column);
        this.isShared = domain.isShared();
        this.hasValueMappings = schema.options().values().containsKey(column.name());
        this.isZeroEmpty = !column.isRequired() && keyMap.isFact(domain);
    }

    /** Whether the row's key is empty, or is its own id. */
    boolean isPlain(@Nullable Object[] cells) {
        Object cell = getCell(cells);
        if (cell == null || cell instanceof AbsentCell) {
            return true;
        }
        boolean isPlain = isShared
                && (cell instanceof String text
                        ? text.length() <= MAX_PLAIN_LENGTH && KeySyntax.isDigits(text)
                        : cell instanceof Long id && keyMap.reserveId(id));
        integerCount += isPlain ? 1 : 0;
        return isPlain;
    }

    /** Replaces this column's cells with {@link KeyCell}s. */
    void mapRows(List<@Nullable Object[]> rows) {
        isText = isText || isTextSample(rows);
        List<String> codes = new ArrayList<>();
        List<@Nullable Object[]> codedRows = new ArrayList<>();
        for (@Nullable Object[] row : rows) {
            Object cell = getCell(row);
            if (cell == null || cell instanceof AbsentCell) {
                continue;
            }
            try {
                Object key = parseKey(cell);
                if (key == null || (key instanceof Long id && isOwnId(id))) {
                    row[cellIndex] = new KeyCell.Resolved((Long) key, cell);
                } else {
                    row[cellIndex] = cell;
                    codes.add(key.toString());
                    codedRows.add(row);
                }
            } catch (ValueParseException e) {
                row[cellIndex] = new KeyCell.Invalid(String.valueOf(e.getMessage()), cell);
            }
        }
        long[] ids = codes.isEmpty() ? new long[0] : keyMap.getMapper(domain).mapCodes(codes);
        for (int index = 0; index < ids.length; index++) {
            @Nullable Object[] row = codedRows.get(index);
            row[cellIndex] = new KeyCell.Resolved(ids[index], String.valueOf(row[cellIndex]));
        }
    }

    private @Nullable Object parseKey(Object cell) throws ValueParseException {
        if (!isText && !(cell instanceof List)) {
            return schema.valueParser().parse(Column.Type.ID, cell);
        }
        Object key = parser.parseKey(cell);
        return isZeroEmpty && cell instanceof List && key instanceof String code && code.endsWith("/0") ? null : key;
    }

    private boolean isOwnId(long id) {
        return (isShared && keyMap.reserveId(id)) || (isZeroEmpty && id == 0);
    }

    /** A column is text if its entity has text keys, or most of its values are codes. */
    private boolean isTextSample(List<@Nullable Object[]> rows) {
        long precedingCount = Math.min(integerCount, MAX_PRECEDING_INTEGERS);
        int sampledIntegerCount = 0;
        int otherCount = 0;
        List<String> codes = new ArrayList<>();
        for (@Nullable Object[] row : rows) {
            Object cell = getCell(row);
            if (cell == null || cell instanceof AbsentCell || cell instanceof List) {
                continue;
            }
            String text = cell.toString();
            if (text.length() <= MAX_PLAIN_LENGTH && KeySyntax.isDigits(text)) {
                sampledIntegerCount++;
                continue;
            }
            otherCount++;
            if (ValueParser.canParse(Column.Type.ID, text)) {
                sampledIntegerCount++;
            } else if (parser.isCode(cell)) {
                codes.add(text.trim());
            }
        }
        integerCount += sampledIntegerCount;
        if (otherCount > 0 && keyMap.hasPublishedTextKeys(domain)) {
            return true;
        }
        // In a very short file, typos may be the majority.
        boolean isMostlyCodes = codes.size() > precedingCount + sampledIntegerCount
                && (codes.size() >= MIN_CODES_AFTER_INTEGERS
                        || codes.stream().allMatch(KeySyntax::isSerialCode)
                        || (integerCount == 0 && !keyMap.hasPublishedRows(domain)));
        if (isMostlyCodes) {
            keyMap.recordTextKeys(domain);
        }
        return isMostlyCodes;
    }

    private @Nullable Object getCell(@Nullable Object[] cells) {
        Object cell = RowSink.getCell(cells, cellIndex);
        return hasValueMappings ? schema.options().mapValue(column.name(), cell) : cell;
    }
}
