package dvdw.staging.landing;

import dvdw.bulk.BinaryCopy;
import dvdw.metadata.ErrorLog;
import dvdw.metadata.HighWatermark;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.Extract;
import dvdw.source.spi.RowSink;
import dvdw.staging.changelog.ChangeLogTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a split's valid rows to a COPY and its rejected rows to the error log, and collects their statistics. */
public final class CopySink implements RowSink {
    private static final int PROGRESS_INTERVAL_ROWS = 10_000;

    /** The columns that follow the table's own in each copied row. */
    private enum AuditColumn {
        CHANGED_AT,
        LINE,
        CHECKSUM,
        EXTRACT_ID,
        BATCH_ID,
        LOAD_TIME,
        SOURCE_SYSTEM,
        UPDATE_PRECISION,
        UTC_OFFSETS,
        ABSENT_COLUMNS;

        String getColumnName() {
            return "etl_" + name().toLowerCase(Locale.ROOT);
        }
    }

    private final IntConsumer progressListener;
    private final boolean isDirect;
    private final boolean isShared;
    private final String extractName;
    private final RowParser parser;
    private final BinaryCopy presentRows;
    private final BinaryCopy deletedRows;
    private final ErrorLog errorLog;
    private final ExtractStatistics statistics = new ExtractStatistics();
    private final Instant latestTrustedTime;
    private final @Nullable BackfillInterval interval;
    private final @Nullable Object[] values;
    private final int[] eventIndexes;
    private final int amountValueIndex;
    private final int amountCellIndex;
    private final int currencyCellIndex;
    private final int auditOffset;
    private List<String> absentColumns = List.of();

    /** @param deletedRows writes deletion markers to the landing table, because they may lack required values */
    CopySink(
            LandingContext context,
            Extract extract,
            int extractId,
            boolean isDirect,
            BinaryCopy presentRows,
            BinaryCopy deletedRows,
            ErrorLog errorLog) {
        SourceTable table = extract.schema().table();
        this.progressListener = context.progressListener();
        this.isDirect = isDirect;
        this.isShared = extract.schema().sharing().isPresent();
        this.extractName = extract.name();
        this.parser = new RowParser(extract, context.batch().startedAt(), !isDirect);
        this.presentRows = presentRows;
        this.deletedRows = deletedRows;
        this.errorLog = errorLog;
        this.latestTrustedTime = context.batch().getMaxValidTime();
        this.interval = context.findInterval(table).orElse(null);
        this.auditOffset = table.columns().size();
        this.eventIndexes = IntStream.range(0, auditOffset)
                .filter(index -> table.columns().get(index).type() == Column.Type.EVENT)
                .toArray();
        this.amountValueIndex = table.findAmount().map(table.columns()::indexOf).orElse(-1);
        this.amountCellIndex = table.findAmount().map(extract.schema()::indexOf).orElse(-1);
        this.currencyCellIndex = extract.schema().currencyIndex();
        this.values = new Object[auditOffset + AuditColumn.values().length];
        setAuditValue(AuditColumn.EXTRACT_ID, extractId);
        setAuditValue(AuditColumn.BATCH_ID, context.batch().id());
        setAuditValue(AuditColumn.LOAD_TIME, context.batch().startedAt());
        setAuditValue(AuditColumn.SOURCE_SYSTEM, context.source().getShortName());
    }

    public static List<String> listColumns(SourceTable table) {
        return Stream.concat(
                        table.columns().stream().map(Column::name),
                        Stream.of(AuditColumn.values()).map(AuditColumn::getColumnName))
                .toList();
    }

    static List<String> listColumnsWithState(SourceTable table) {
        return Stream.concat(listColumns(table).stream(), Stream.of("etl_state"))
                .toList();
    }

    @Override
    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
        if (isShared && SharedRowFilter.SKIPPED_MARKER.equals(cells[cells.length - 1])) {
            parser.findKey(cells).ifPresent(statistics::addSkippedKey);
            return;
        }
        List<ErrorLog.Entry> errors = parser.parse(line, cells, values);
        if (!errors.isEmpty() && errors.getFirst().kind() == ErrorKind.rejected) {
            rejectRow(errors.getFirst(), checksum);
            return;
        }
        if (interval != null && values[eventIndexes[0]] instanceof Instant eventTime && !interval.contains(eventTime)) {
            return;
        }
        // The guard avoids allocating the lambda for every valid row.
        if (!errors.isEmpty()) {
            statistics.droppedValueCount += errors.size();
            errors.forEach(error -> errorLog.add(error, checksum));
        }

        Instant updatedAt = nullIfFuture(values[auditOffset - 1]);
        setAuditValue(AuditColumn.CHANGED_AT, updatedAt == null ? ChangeLogTable.BEGINNING_OF_TIME : updatedAt);
        setAuditValue(AuditColumn.LINE, line);
        setAuditValue(AuditColumn.CHECKSUM, checksum);
        setAuditValue(AuditColumn.UPDATE_PRECISION, updatedAt == null ? null : parser.getUpdatePrecision());
        setAuditValue(AuditColumn.UTC_OFFSETS, parser.getUtcOffsets());
        setAbsentColumns();
        statistics.hasDeletionMarker |= parser.hasDeletionMarker();
        statistics.hasTimeOfDay |= parser.hasTimeOfDay();
        statistics.maxUpdatedAt = HighWatermark.max(statistics.maxUpdatedAt, updatedAt);
        if (parser.isDeleted()) {
            @Nullable Object[] withState = Arrays.copyOf(values, values.length + 1);
            withState[values.length] = "deleted";
            deletedRows.writeRow(withState);
            statistics.softDeletedCount++;
        } else {
            presentRows.writeRow(values);
            countValues(cells);
        }
        statistics.hasLandingRows |= parser.isDeleted() || !isDirect;
        statistics.recordKey((Long) Objects.requireNonNull(values[0]));
        countRow();
    }

    @SuppressWarnings("EnumOrdinal") // The declaration order is the column order.
    private void setAuditValue(AuditColumn column, @Nullable Object value) {
        values[auditOffset + column.ordinal()] = value;
    }

    private void setAbsentColumns() {
        List<String> absent = parser.getAbsentColumns();
        if (statistics.alwaysAbsentColumns == null) {
            statistics.alwaysAbsentColumns = new ArrayList<>(absent);
        }
        if (absent.size() != absentColumns.size() || (!absent.isEmpty() && !absent.equals(absentColumns))) {
            absentColumns = absent;
            statistics.alwaysAbsentColumns.retainAll(absent);
            setAuditValue(AuditColumn.ABSENT_COLUMNS, absent.isEmpty() ? null : absent.toArray(String[]::new));
            statistics.hasAbsentValues = true;
        }
    }

    private void countValues(@Nullable Object[] cells) {
        for (int eventIndex : eventIndexes) {
            Instant time = nullIfFuture(values[eventIndex]);
            if (time != null) {
                statistics.newestEvents.add(time);
            }
        }
        if (amountValueIndex >= 0) {
            statistics.totalAmount = statistics.totalAmount.add((BigDecimal) values[amountValueIndex]);
            if (RowSink.getCell(cells, amountCellIndex) instanceof String text) {
                statistics.currencies.addSymbolOf(text);
            }
            if (RowSink.getCell(cells, currencyCellIndex) instanceof String code) {
                statistics.currencies.addCode(code);
            }
        }
    }

    @Override
    public void reportUnusedColumn(String name) {
        statistics.unusedColumns.add(name.replace("\0", ""));
    }

    @Override
    public void reportTruncation() {
        statistics.isTruncated = true;
    }

    @Override
    public void rejectMalformedRow(long line, String reason) {
        rejectRow(new ErrorLog.Entry(ErrorKind.rejected, extractName, line, null, null, reason, ""), null);
    }

    ExtractStatistics getStatistics() {
        return statistics;
    }

    private void rejectRow(ErrorLog.Entry error, @Nullable Long checksum) {
        errorLog.add(error, checksum);
        statistics.rejectedCount++;
        statistics.hasRejectWithoutKey |= error.rowKey() == null;
        countRow();
    }

    private void countRow() {
        if (++statistics.readCount % PROGRESS_INTERVAL_ROWS == 0) {
            progressListener.accept(PROGRESS_INTERVAL_ROWS);
        }
    }

    private @Nullable Instant nullIfFuture(@Nullable Object time) {
        if (time instanceof Instant instant && instant.isAfter(latestTrustedTime)) {
            statistics.futureTimeCount++;
            return null;
        }
        return (Instant) time;
    }
}
