package dvdw.staging.landing;

import dvdw.metadata.ErrorLog;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.source.parse.AbsentCell;
import dvdw.source.parse.RawTimestamp;
import dvdw.source.parse.ValueParseException;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.key.KeyCell;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses a row's cells into typed values. An invalid value is dropped or, if required or an id, rejects its row. */
final class RowParser {
    private static final int MAX_QUOTED_LENGTH = 60;

    /** A return date further ahead than this is a placeholder for "not returned". */
    private static final Duration PLACEHOLDER_THRESHOLD = Duration.ofDays(5 * 365);

    private static final int SECONDS_PER_DAY = 86_400;

    private final String extractName;
    private final ExtractSchema schema;
    private final ValueParser valueParser;
    private final Column[] columns;
    private final int[] cellIndexes;
    private final int timeColumnCount;
    private final long placeholderSecond;
    private final boolean isCompared;
    private final boolean hasValueMappings;
    private final boolean mayHaveMarkers;
    private final List<String> absentFromSchema;

    private List<ErrorLog.Entry> errors = List.of();
    private List<String> absentFromRow = List.of();
    private @Nullable Integer @Nullable [] utcOffsets;
    private @Nullable Integer updatePrecision;
    private boolean isDeleted;
    private boolean hasDeletionMarker;
    private boolean hasTimeOfDay;

    /** @param isCompared the rows will be compared with staged rows, unlike those of an initial load */
    RowParser(Extract extract, Instant now, boolean isCompared) {
        this.isCompared = isCompared;
        extractName = extract.name();
        schema = extract.schema();
        valueParser = schema.valueParser();
        columns = schema.table().columns().toArray(Column[]::new);
        cellIndexes =
                schema.table().columns().stream().mapToInt(schema::indexOf).toArray();
        timeColumnCount = schema.table().timeColumns().size();
        placeholderSecond = now.plus(PLACEHOLDER_THRESHOLD).getEpochSecond();
        hasValueMappings = !schema.options().values().isEmpty();
        mayHaveMarkers =
                !schema.markers().isEmpty() || schema.options().softDeletes().isDisabled();
        absentFromSchema = schema.listAbsentColumns();
    }

    /** Fills the start of {@code values}, and returns the row's errors: one rejection, or any dropped values. */
    List<ErrorLog.Entry> parse(long line, @Nullable Object[] cells, @Nullable Object[] values) {
        errors = List.of();
        absentFromRow = List.of();
        utcOffsets = null;
        updatePrecision = null;
        isDeleted = false;
        int timeIndex = 0;
        for (int index = 0; index < columns.length; index++) {
            Column column = columns[index];
            Object cell = RowSink.getCell(cells, cellIndexes[index]);
            Object rawValue = hasValueMappings && !(cell instanceof KeyCell)
                    ? schema.options().mapValue(column.name(), cell)
                    : cell;
            values[index] = null;
            try {
                values[index] = column.type().isTime()
                        ? parseTime(column, rawValue, timeIndex++)
                        : parseValue(column, rawValue);
                if (index == 0 && mayHaveMarkers) {
                    hasDeletionMarker = schema.hasDeletionMarker(cells);
                    isDeleted = schema.isMarkedDeleted(extractName, cells);
                }
                // A replication tool may send a deleted row as its key alone.
                boolean isOmitted = isDeleted && index >= schema.table().keyLength() && values[index] == null;
                if (values[index] == null && !isOmitted && requiresValue(index, cells)) {
                    return List.of(createError(ErrorKind.rejected, line, cells, values, column, "is empty"));
                }
                if (rawValue instanceof AbsentCell || isOmitted) {
                    addAbsent(column.name());
                }
            } catch (ValueParseException e) {
                String problem = values[index] != null
                        ? "has a deletion marker that " + e.getMessage()
                        : quoteValue(String.valueOf(rawValue)) + " " + e.getMessage();
                if (column.isRequired() || column.type() == Column.Type.ID) {
                    return List.of(createError(ErrorKind.rejected, line, cells, values, column, problem));
                }
                errors = new ArrayList<>(errors);
                errors.add(createError(ErrorKind.value_dropped, line, cells, values, column, problem));
                addAbsent(column.name());
            }
        }
        return errors;
    }

    /** The row's key; empty if it has none, or an invalid one. */
    Optional<Long> findKey(@Nullable Object[] cells) {
        try {
            return Optional.ofNullable((Long) parseValue(columns[0], RowSink.getCell(cells, cellIndexes[0])));
        } catch (ValueParseException _) {
            return Optional.empty();
        }
    }

    private boolean requiresValue(int index, @Nullable Object[] cells) {
        Column column = columns[index];
        return column.isRequired()
                || (column.isRequiredIfPresent()
                        && cellIndexes[index] >= 0
                        && !(RowSink.getCell(cells, cellIndexes[index]) instanceof AbsentCell)
                        && !hasFallbackValue(column, cells));
    }

    private boolean hasFallbackValue(Column primary, @Nullable Object[] cells) {
        return IntStream.range(0, columns.length)
                .filter(index -> primary.name().equals(columns[index].primaryName()))
                .mapToObj(index -> RowSink.getCell(cells, cellIndexes[index]))
                .anyMatch(cell -> cell != null && !(cell instanceof AbsentCell));
    }

    /** Whether the last parsed row has a soft-delete column. */
    boolean hasDeletionMarker() {
        return hasDeletionMarker;
    }

    /** Whether any row so far has an event time other than midnight. */
    boolean hasTimeOfDay() {
        return hasTimeOfDay;
    }

    /** Whether a soft-delete column marks the last parsed row as deleted. */
    boolean isDeleted() {
        return isDeleted;
    }

    /** The absent columns of the last parsed row. An initial load records those of the schema only in {@code etl.extract}. */
    List<String> getAbsentColumns() {
        if (!isCompared || absentFromSchema.isEmpty()) {
            return absentFromRow;
        }
        return absentFromRow.isEmpty()
                ? absentFromSchema
                : Stream.concat(absentFromSchema.stream(), absentFromRow.stream())
                        .toList();
    }

    @Nullable
    Integer @Nullable [] getUtcOffsets() {
        return utcOffsets;
    }

    @Nullable
    Integer getUpdatePrecision() {
        return updatePrecision;
    }

    private @Nullable Object parseValue(Column column, @Nullable Object cell) throws ValueParseException {
        if (cell instanceof KeyCell.Invalid key) {
            throw new ValueParseException(key.problem());
        }
        return cell instanceof KeyCell.Resolved key ? key.id() : valueParser.parse(column.type(), cell);
    }

    private @Nullable Instant parseTime(Column column, @Nullable Object cell, int timeIndex)
            throws ValueParseException {
        if (cell instanceof String text && column.isOptionalEvent() && text.equals("infinity")) {
            return null;
        }
        RawTimestamp timestamp = valueParser.parseTimestamp(cell);
        if (timestamp == null || (column.isOptionalEvent() && isPlaceholder(timestamp))) {
            return null;
        }
        hasTimeOfDay = hasTimeOfDay || (column.isRequired() && !isMidnight(timestamp));
        Instant time = valueParser.toInstant(timestamp);
        Integer offset = valueParser.findUtcOffset(timestamp, time);
        if (offset != null) {
            utcOffsets = utcOffsets == null ? new Integer[timeColumnCount] : utcOffsets;
            utcOffsets[timeIndex] = offset;
        }
        if (timeIndex == timeColumnCount - 1) {
            updatePrecision = valueParser.findPrecision(timestamp);
        } else if (timestamp.precisionSeconds() == SECONDS_PER_DAY && (isCompared || column.isRequired())) {
            addAbsent(column.name() + ColumnFragments.TIME_OF_DAY_SUFFIX);
        }
        return time;
    }

    private static boolean isMidnight(RawTimestamp time) {
        return (time.second() + (time.utcOffset() == null ? 0 : time.utcOffset())) % SECONDS_PER_DAY == 0;
    }

    /** The zero of a date type, such as 1900-01-01 or 1970-01-01, is also a placeholder. */
    private boolean isPlaceholder(RawTimestamp time) {
        return time.second() > placeholderSecond || time.second() < SECONDS_PER_DAY;
    }

    private void addAbsent(String name) {
        if (!name.equals(SourceTable.UPDATED_AT.name())) {
            absentFromRow = absentFromRow.isEmpty() ? new ArrayList<>() : absentFromRow;
            absentFromRow.add(name);
        }
    }

    private ErrorLog.Entry createError(
            ErrorKind kind,
            long line,
            @Nullable Object[] cells,
            @Nullable Object[] values,
            Column column,
            String problem) {
        var rawText = new StringJoiner(", ");
        for (int index = 0; index < columns.length; index++) {
            Object rawValue = RowSink.getCell(cells, cellIndexes[index]);
            if (rawValue != null && !(rawValue instanceof AbsentCell)) {
                rawText.add(columns[index].name() + "=" + rawValue);
            }
        }
        return new ErrorLog.Entry(
                kind,
                extractName,
                line,
                (Long) values[0],
                column.name(),
                column.name() + " " + problem,
                rawText.toString());
    }

    /** Truncates the text, and replaces control characters. */
    private static String quoteValue(String text) {
        String prefix = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return '"' + prefix.replaceAll("\\p{Cc}", " ") + '"';
    }
}
