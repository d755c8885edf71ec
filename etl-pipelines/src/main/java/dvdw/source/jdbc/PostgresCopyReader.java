package dvdw.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dvdw.bulk.BinaryCopy;
import dvdw.model.Column;
import dvdw.source.parse.RawTimestamp;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/** Reads a query's rows in COPY's binary format, which avoids formatting and parsing ids and timestamps. */
final class PostgresCopyReader {
    private enum WireType {
        ID,
        LOCAL_TIME,
        INSTANT,
        TEXT;

        static WireType of(ColumnBinding binding) {
            boolean isTime = binding.type() == Column.Type.TIME || binding.type() == Column.Type.EVENT;
            return switch (binding.column().typeName()) {
                case "timestamp" -> isTime ? LOCAL_TIME : TEXT;
                case "timestamptz" -> isTime ? INSTANT : TEXT;
                default -> binding.isId() ? ID : TEXT;
            };
        }
    }

    private final ColumnBinding[] bindings;
    private final WireType[] wireTypes;
    private final @Nullable Object[] row;

    PostgresCopyReader(List<ColumnBinding> bindings) {
        this.bindings = bindings.toArray(ColumnBinding[]::new);
        this.wireTypes = bindings.stream().map(WireType::of).toArray(WireType[]::new);
        this.row = ColumnBinding.createRowBuffer(bindings);
    }

    /** If {@code rowConsumer} throws, the COPY is still active, and the connection must be closed. */
    void streamRows(Connection connection, String fromWhere, Consumer<@Nullable Object[]> rowConsumer)
            throws SQLException {
        String selectList = Stream.of(bindings)
                .map(PostgresCopyReader::buildSelectExpression)
                .collect(joining(", "));
        CopyOut copy = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("copy (select " + selectList + " " + fromWhere + ") to stdout (format binary)");
        // Each message contains one row. The first starts with the header, and the last has a field count of -1.
        int start = BinaryCopy.HEADER_LENGTH;
        for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
            if (ByteConverter.int2(message, start) >= 0) {
                decodeRow(message, start + Short.BYTES);
                rowConsumer.accept(row);
            }
            start = 0;
        }
    }

    private static String buildSelectExpression(ColumnBinding binding) {
        return binding.column().expression()
                + switch (WireType.of(binding)) {
                    case ID -> "::bigint";
                    case LOCAL_TIME, INSTANT -> "";
                    // A cast to text would strip the padding of a char(n).
                    case TEXT -> "::bpchar";
                };
    }

    private void decodeRow(byte[] message, int firstFieldOffset) {
        int offset = firstFieldOffset;
        for (int index = 0; index < bindings.length; index++) {
            int length = ByteConverter.int4(message, offset);
            offset += Integer.BYTES;
            row[bindings[index].index()] = length < 0 ? null : decodeValue(index, message, offset, length);
            offset += Math.max(length, 0);
        }
    }

    private Object decodeValue(int index, byte[] message, int offset, int length) {
        return switch (wireTypes[index]) {
            case ID -> Long.valueOf(ByteConverter.int8(message, offset));
            case LOCAL_TIME, INSTANT ->
                decodeTimestamp(ByteConverter.int8(message, offset), wireTypes[index] == WireType.LOCAL_TIME);
            case TEXT -> bindings[index].normalizeText(new String(message, offset, length, UTF_8));
        };
    }

    private static Object decodeTimestamp(long micros, boolean isLocal) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            return micros > 0 ? "infinity" : "-infinity";
        }
        return new RawTimestamp(
                BinaryCopy.POSTGRES_EPOCH + Math.floorDiv(micros, 1_000_000),
                Math.floorMod(micros, 1_000_000) * 1_000,
                isLocal);
    }
}
