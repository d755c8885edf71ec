package dvdw.bulk;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** Streams rows into a table in COPY's binary format, so the server parses nothing and text needs no escaping. */
public final class BinaryCopy implements AutoCloseable {
    // The signature, no flags and no extension.
    private static final byte[] HEADER = ("PGCOPY\n\377\r\n\0" + "\0".repeat(8)).getBytes(StandardCharsets.ISO_8859_1);

    public static final int HEADER_LENGTH = HEADER.length;
    /** PostgreSQL's epoch, in seconds since the Unix epoch. */
    public static final long POSTGRES_EPOCH =
            Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();

    private final Warehouse warehouse;
    private final Supplier<String> table;
    private final List<String> columns;
    // A plain array, because a ByteBuffer is slow without the C2 JIT.
    private final byte[] buffer = Arrays.copyOf(HEADER, 1 << 16);
    private int bufferPosition = HEADER.length;
    private @Nullable Connection connection;
    private @Nullable CopyIn copy;

    /** {@code table} is called, and a connection acquired, only at the first flush. */
    public BinaryCopy(Warehouse warehouse, Supplier<String> table, List<String> columns) {
        this.warehouse = warehouse;
        this.table = table;
        this.columns = columns;
    }

    public static String buildStatement(String table, List<String> columns) {
        return "copy " + table + " (" + String.join(", ", columns) + ") from stdin (format binary)";
    }

    /** Each value's Java type must match its column's: Long for bigint, Instant for timestamptz, BigDecimal for numeric. */
    public void writeRow(@Nullable Object[] values) {
        writeInt2(values.length);
        for (Object value : values) {
            switch (value) {
                case null -> writeInt4(-1);
                case Long number -> writeBigint(number);
                case Instant time ->
                    writeBigint((time.getEpochSecond() - POSTGRES_EPOCH) * 1_000_000 + time.getNano() / 1_000);
                case Integer number -> {
                    writeInt4(Integer.BYTES);
                    writeInt4(number);
                }
                case Boolean flag -> writeField(new byte[] {(byte) (flag ? 1 : 0)});
                case BigDecimal number -> writeNumeric(number);
                case Integer[] numbers -> writeArray(numbers, Oid.INT4, BinaryCopy::toBytes);
                case String[] texts -> writeArray(texts, Oid.TEXT, text -> text.getBytes(StandardCharsets.UTF_8));
                default -> writeField(((String) value).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    public void finish() throws SQLException {
        if (copy != null || bufferPosition > HEADER.length) {
            writeInt2(-1);
            flush().endCopy();
        }
    }

    /** Cancels the COPY unless {@link #finish} was called. */
    @Override
    public void close() throws SQLException {
        try (Connection openConnection = connection) {
            if (openConnection != null && copy != null && copy.isActive()) {
                copy.cancelCopy();
            }
        }
    }

    /** A numeric consists of base-10,000 digits. An amount has at most three before the point, and one after it. */
    private void writeNumeric(BigDecimal amount) {
        long cents = amount.movePointRight(2).longValueExact();
        long integerPart = Math.abs(cents) / 100;
        writeInt4(8 * Short.BYTES);
        writeInt2(4); // digit count
        writeInt2(2); // weight of the first digit
        writeInt2(cents < 0 ? 0x4000 : 0);
        writeInt2(2); // display scale
        writeInt2((int) (integerPart / 100_000_000));
        writeInt2((int) (integerPart / 10_000 % 10_000));
        writeInt2((int) (integerPart % 10_000));
        writeInt2((int) (Math.abs(cents) % 100 * 100));
    }

    private <T> void writeArray(@Nullable T[] elements, int elementType, Function<T, byte[]> encoder) {
        List<byte @Nullable []> encoded = new ArrayList<>(elements.length);
        int length = 5 * Integer.BYTES;
        for (T element : elements) {
            byte[] field = element == null ? null : encoder.apply(element);
            encoded.add(field);
            length += Integer.BYTES + (field == null ? 0 : field.length);
        }
        writeInt4(length);
        writeInt4(1); // dimensions
        writeInt4(1); // may have nulls
        writeInt4(elementType);
        writeInt4(elements.length);
        writeInt4(1); // lower bound
        for (byte[] field : encoded) {
            if (field == null) {
                writeInt4(-1);
            } else {
                writeField(field);
            }
        }
    }

    private static byte[] toBytes(int number) {
        byte[] field = new byte[Integer.BYTES];
        ByteConverter.int4(field, 0, number);
        return field;
    }

    private void writeBigint(long number) {
        writeInt4(Long.BYTES);
        ByteConverter.int8(buffer, reserveBytes(Long.BYTES), number);
    }

    private void writeField(byte[] field) {
        writeInt4(field.length);
        for (int offset = 0; offset < field.length; offset += buffer.length) {
            int length = Math.min(field.length - offset, buffer.length);
            System.arraycopy(field, offset, buffer, reserveBytes(length), length);
        }
    }

    private void writeInt4(int number) {
        ByteConverter.int4(buffer, reserveBytes(Integer.BYTES), number);
    }

    private void writeInt2(int number) {
        ByteConverter.int2(buffer, reserveBytes(Short.BYTES), number);
    }

    /** Returns the buffer offset at which to write {@code byteCount} bytes. */
    private int reserveBytes(int byteCount) {
        if (bufferPosition + byteCount > buffer.length) {
            flush();
        }
        bufferPosition += byteCount;
        return bufferPosition - byteCount;
    }

    private CopyIn flush() {
        try {
            if (copy == null) {
                String statement = buildStatement(table.get(), columns);
                connection = warehouse.getConnection();
                copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement);
            }
            copy.writeToCopy(buffer, 0, bufferPosition);
            bufferPosition = 0;
            return copy;
        } catch (SQLException e) {
            throw Failure.failed("The COPY into the warehouse failed: " + Failure.describe(e), e);
        }
    }
}
