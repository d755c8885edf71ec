package dvdw.source.file.sqlite;

import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.record.TypedCells;
import dvdw.source.parse.RawTimestamp;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table or a view of a SQLite snapshot. Any column may contain values of any storage class. */
record SqliteTable(SqliteFile database, String name) implements RecordGrid {
    private static final double JULIAN_DAY_OF_EPOCH = 2_440_587.5;
    private static final double JULIAN_DAY_OF_1900 = 2_415_020.5;
    private static final double JULIAN_DAY_OF_10000 = 5_373_484.5;
    private static final double MILLIS_PER_DAY = 86_400_000;

    /** The years 2001 to 2033, as for text. Smaller numbers may count from another epoch, as Core Data's do. */
    private static final double MIN_UNIX_SECONDS = 1e9;

    private static final double MAX_UNIX_SECONDS = 2e9;

    @Override
    public String getName() {
        return name;
    }

    @Override
    public List<String> getColumnNames() {
        try (Connection connection = database.connectToSnapshot();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select * from " + quoteIdentifier(name) + " limit 0")) {
            ResultSetMetaData columns = rows.getMetaData();
            List<String> names = new ArrayList<>();
            for (int number = 1; number <= columns.getColumnCount(); number++) {
                names.add(columns.getColumnLabel(number));
            }
            return names;
        } catch (SQLException e) {
            throw database.createTableError(name, e);
        }
    }

    @Override
    public void scanRecords(Projection projection, RecordVisitor visitor) {
        List<String> names = getColumnNames();
        List<Integer> indexes = projection.indexes();
        String selectList = indexes.stream()
                .map(names::get)
                .map(SqliteTable::quoteIdentifier)
                .collect(Collectors.joining(", "));
        // A covering index would change the order of the rows, which decides between duplicates.
        String query = "select " + selectList + " from " + quoteIdentifier(name) + " not indexed";
        try (Connection connection = database.connectToSnapshot();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            for (long rowNumber = 1; rows.next(); rowNumber++) {
                @Nullable Object[] cells = new Object[names.size()];
                for (int position = 0; position < indexes.size(); position++) {
                    Integer index = indexes.get(position);
                    cells[index] = convertValue(
                            rows.getObject(position + 1),
                            projection.timeIndexes().contains(index));
                }
                if (!visitor.acceptRecord(rowNumber, cells)) {
                    return;
                }
            }
        } catch (SQLException e) {
            throw database.createTableError(name, e);
        }
    }

    private static @Nullable Object convertValue(@Nullable Object value, boolean isTime) {
        RawTimestamp timestamp = isTime && value instanceof Number number ? findTimestamp(number.doubleValue()) : null;
        return timestamp != null
                ? timestamp
                : switch (value) {
                    case null -> null;
                    case Double number -> TypedCells.convertDouble(number);
                    case byte[] bytes -> TypedCells.convertBytes(bytes);
                    default -> value.toString();
                };
    }

    /** Unix time is an instant. A Julian day has no offset, like the text that {@code julianday()} converts. */
    private static @Nullable RawTimestamp findTimestamp(double number) {
        boolean isJulianDay = number >= JULIAN_DAY_OF_1900 && number < JULIAN_DAY_OF_10000;
        if (!isJulianDay && !(number >= MIN_UNIX_SECONDS && number < MAX_UNIX_SECONDS)) {
            return null;
        }
        Instant instant = Instant.ofEpochMilli(
                Math.round(isJulianDay ? (number - JULIAN_DAY_OF_EPOCH) * MILLIS_PER_DAY : number * 1000));
        return new RawTimestamp(instant.getEpochSecond(), instant.getNano(), isJulianDay);
    }

    private static String quoteIdentifier(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
