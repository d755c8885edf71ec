package dvdw.staging.landing;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.SharedSource;
import dvdw.source.parse.AbsentCell;
import dvdw.source.parse.ErrorCells;
import dvdw.source.parse.KeySyntax;
import dvdw.source.parse.ValueParseException;
import dvdw.source.spi.DerivedCell;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes on those rows of a shared source that are rows of one table. A row may lack a member, an item or a payment. */
final class SharedRowFilter implements RowSink {
    /** Follows the last cell of a fact's row that was skipped. */
    static final Object SKIPPED_MARKER = new Object();

    private static final long FNV_OFFSET_BASIS = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;
    private static final Pattern NO_AMOUNT = Pattern.compile("(?i)\\h*(?:[-–—]*|n/?a|nan|none)\\h*");

    private final RowSink target;
    private final ExtractSchema schema;
    private final SharedSource sharing;
    private final ExtractStatistics statistics;
    private final boolean hasObservations;
    private final long sourceHash;
    private final int itemIndex;
    private final int rowKeyIndex;

    /** A row in which one of these is empty is not a row of the table. */
    private final List<BoundColumn> essentialColumns;

    /** An empty cell in one of these is a value that was not recorded. */
    private final List<BoundColumn> omissibleColumns;

    /** The references to the primary table's row on the same line, which does not exist without an item. */
    private final List<BoundColumn> sameRowReferences;

    private record BoundColumn(Column column, int index) {}

    SharedRowFilter(
            RowSink target,
            ExtractSchema schema,
            SharedSource sharing,
            String sourceName,
            ExtractStatistics statistics) {
        this.target = target;
        this.schema = schema;
        this.sharing = sharing;
        this.statistics = statistics;
        this.hasObservations = sharing.hasObservations();
        this.sourceHash = addToHash(FNV_OFFSET_BASIS, sourceName);
        this.itemIndex = schema.indexOf(SharedSource.ITEM);
        this.rowKeyIndex = schema.indexOf(SharedSource.ROW_KEY);
        SourceTable table = schema.table();
        boolean isFact = table.findEventTime().isPresent();
        Stream<Column> essential = isFact
                ? table.findAmount().stream()
                : table.columns().stream()
                        .filter(column -> hasObservations
                                ? column.isRequired()
                                : table.keyColumns().contains(column));
        this.essentialColumns = bindColumns(
                Stream.concat(essential, Stream.of(SharedSource.ITEM).filter(_ -> sharing.requiresItem())));
        this.omissibleColumns = bindColumns(table.listValueColumns().stream()
                .filter(column -> hasObservations
                        || (isFact
                                && column.isRequiredIfPresent()
                                && !table.identifyingColumns().contains(column))));
        String primaryKeyName =
                sharing.getPrimaryTable().keyColumns().getFirst().name();
        this.sameRowReferences = bindColumns(table.listValueColumns().stream()
                .filter(column -> column.name().equals(primaryKeyName) && itemIndex >= 0)
                .filter(_ -> sharing.isRowKey(table.keyColumns().getFirst())));
    }

    @Override
    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
        for (BoundColumn essential : essentialColumns) {
            if (isEmpty(essential, cells) && !isDeletedFact(cells)) {
                statistics.skippedCount++;
                forwardSkippedFact(line, cells);
                return;
            }
        }
        @Nullable
        Object[] row =
                Arrays.copyOf(cells, Math.max(cells.length, schema.header().size()), Object[].class);
        for (BoundColumn omissible : omissibleColumns) {
            if (isEmpty(omissible, row)) {
                row[omissible.index()] = omissible.column().isRequiredIfPresent() ? AbsentCell.INSTANCE : null;
            }
        }
        for (BoundColumn reference : sameRowReferences) {
            row[reference.index()] = isEmptyKey(row[itemIndex]) ? null : row[reference.index()];
        }
        target.acceptRow(line, row, hasObservations ? Long.valueOf(hashRowIdentity(row)) : checksum);
    }

    /** Its key is still mapped, so that staging can tell whether the fact was loaded before. */
    private void forwardSkippedFact(long line, @Nullable Object[] cells) {
        if (schema.table().findEventTime().isPresent()) {
            @Nullable
            Object[] row =
                    Arrays.copyOf(cells, Math.max(cells.length, schema.header().size()) + 1, Object[].class);
            row[row.length - 1] = SKIPPED_MARKER;
            target.acceptRow(line, row, null);
        }
    }

    /** A voided row needs only its key. If its marker is unreadable, the row is passed on to be rejected. */
    private boolean isDeletedFact(@Nullable Object[] cells) {
        try {
            return schema.table().findEventTime().isPresent()
                    && !isEmptyKey(RowSink.getCell(
                            cells, schema.indexOf(schema.table().keyColumns().getFirst())))
                    && schema.isMarkedDeleted(schema.table().name(), cells);
        } catch (ValueParseException _) {
            return true;
        }
    }

    /** Identifies the source row across exports: by the primary table's key, else by its member and time. */
    private long hashRowIdentity(@Nullable Object[] row) {
        Object rowKey = RowSink.getCell(row, rowKeyIndex);
        List<?> parts = isEmptyKey(rowKey)
                ? Arrays.asList(
                        row[schema.indexOf(schema.table().keyColumns().getFirst())],
                        RowSink.getCell(row, schema.indexOf(SourceTable.UPDATED_AT)))
                : rowKey instanceof List<?> keyParts ? keyParts : Arrays.asList(rowKey);
        long hash = sourceHash;
        for (Object part : parts) {
            hash = addToHash(hash, String.valueOf(part).strip());
        }
        return hash;
    }

    /** FNV-1a of the text and a terminator. Leading zeros are skipped, because a spreadsheet drops them. */
    private static long addToHash(long initialHash, String text) {
        int index = 0;
        while (index < text.length() && text.charAt(index) == '0') {
            index++;
        }
        long hash = initialHash;
        for (; index < text.length(); index++) {
            hash = (hash ^ text.charAt(index)) * FNV_PRIME;
        }
        return (hash ^ 0xFFFF) * FNV_PRIME;
    }

    private boolean isEmpty(BoundColumn bound, @Nullable Object[] cells) {
        Object cell = schema.options().mapValue(bound.column().name(), RowSink.getCell(cells, bound.index()));
        return switch (bound.column().type()) {
            case ID -> isEmptyKey(cell);
            case MONEY ->
                DerivedCell.isEmpty(cell)
                        || (cell instanceof String text
                                && NO_AMOUNT.matcher(text).matches());
            default -> DerivedCell.isEmpty(cell);
        };
    }

    /** Also true for a placeholder such as {@code N/A}. */
    private static boolean isEmptyKey(@Nullable Object cell) {
        return DerivedCell.isEmpty(cell)
                || (cell instanceof String text
                        && !KeySyntax.isSerialCode(text)
                        && KeySyntax.isPlaceholder(text.strip())
                        && !ErrorCells.isError(text));
    }

    private List<BoundColumn> bindColumns(Stream<Column> columns) {
        return columns.map(column -> new BoundColumn(column, schema.indexOf(column)))
                .filter(bound -> bound.index() >= 0)
                .toList();
    }

    /** The tables with events log the row. */
    @Override
    public void rejectMalformedRow(long line, String reason) {
        if (!sharing.isDenormalized()) {
            target.rejectMalformedRow(line, reason);
        }
    }

    @Override
    public void reportUnusedColumn(String name) {
        target.reportUnusedColumn(name);
    }

    @Override
    public void reportTruncation() {
        target.reportTruncation();
    }
}
