package dvdw.source.file.parquet;

import dvdw.source.file.record.TypedCells;
import dvdw.source.parse.RawTimestamp;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.UUID;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Converts the current value of a Parquet column to a cell. */
@FunctionalInterface
interface ValueDecoder {
    @Nullable
    Object decodeValue(ColumnReader column);

    static ValueDecoder of(PrimitiveType type) {
        PrimitiveTypeName physicalType = type.getPrimitiveTypeName();
        boolean isInt32 = physicalType == PrimitiveTypeName.INT32;
        return switch (type.getLogicalTypeAnnotation()) {
            case StringLogicalTypeAnnotation _ -> column -> column.getBinary().toStringUsingUTF8();
            case DecimalLogicalTypeAnnotation decimal ->
                column -> TypedCells.convertDecimal(
                        new BigDecimal(readUnscaledValue(column, physicalType), decimal.getScale()));
            case TimestampLogicalTypeAnnotation timestamp ->
                column -> toTimestamp(
                        Instant.EPOCH.plus(column.getLong(), toChronoUnit(timestamp.getUnit())),
                        !timestamp.isAdjustedToUTC());
            case DateLogicalTypeAnnotation _ ->
                column -> LocalDate.ofEpochDay(column.getInteger()).toString();
            case TimeLogicalTypeAnnotation time ->
                column -> LocalTime.MIDNIGHT
                        .plus(isInt32 ? column.getInteger() : column.getLong(), toChronoUnit(time.getUnit()))
                        .toString();
            case IntLogicalTypeAnnotation integer
            when !integer.isSigned() ->
                column -> isInt32
                        ? Integer.toUnsignedString(column.getInteger())
                        : Long.toUnsignedString(column.getLong());
            case UUIDLogicalTypeAnnotation _ ->
                column -> {
                    ByteBuffer bytes = readBytes(column, ByteOrder.BIG_ENDIAN);
                    return new UUID(bytes.getLong(), bytes.getLong()).toString();
                };
            case Float16LogicalTypeAnnotation _ ->
                column -> TypedCells.convertFloat(Float.float16ToFloat(
                        readBytes(column, ByteOrder.LITTLE_ENDIAN).getShort()));
            case null, default -> ofPhysicalType(physicalType);
        };
    }

    private static ValueDecoder ofPhysicalType(PrimitiveTypeName type) {
        return switch (type) {
            case BOOLEAN -> column -> Boolean.toString(column.getBoolean());
            case INT32 -> column -> Integer.toString(column.getInteger());
            case INT64 -> column -> Long.toString(column.getLong());
            case INT96 -> ValueDecoder::readInt96Timestamp;
            case FLOAT -> column -> TypedCells.convertFloat(column.getFloat());
            case DOUBLE -> column -> TypedCells.convertDouble(column.getDouble());
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                column -> TypedCells.convertBytes(column.getBinary().getBytes());
        };
    }

    private static BigInteger readUnscaledValue(ColumnReader column, PrimitiveTypeName type) {
        return switch (type) {
            case INT32 -> BigInteger.valueOf(column.getInteger());
            case INT64 -> BigInteger.valueOf(column.getLong());
            default -> new BigInteger(column.getBinary().getBytes());
        };
    }

    /** The nanosecond of the day, then the Julian day number. Spark, its main writer, stores UTC. */
    private static RawTimestamp readInt96Timestamp(ColumnReader column) {
        ByteBuffer bytes = readBytes(column, ByteOrder.LITTLE_ENDIAN);
        long nanoOfDay = bytes.getLong();
        long epochDay = bytes.getInt() - LocalDate.EPOCH.getLong(JulianFields.JULIAN_DAY);
        return toTimestamp(Instant.EPOCH.plus(epochDay, ChronoUnit.DAYS).plusNanos(nanoOfDay), false);
    }

    private static ByteBuffer readBytes(ColumnReader column, ByteOrder order) {
        return ByteBuffer.wrap(column.getBinary().getBytes()).order(order);
    }

    private static RawTimestamp toTimestamp(Instant instant, boolean isLocal) {
        return new RawTimestamp(instant.getEpochSecond(), instant.getNano(), isLocal);
    }

    private static ChronoUnit toChronoUnit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> ChronoUnit.MILLIS;
            case MICROS -> ChronoUnit.MICROS;
            case NANOS -> ChronoUnit.NANOS;
        };
    }
}
