package dvdw.api.export;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts the rows of a {@link ResultSet} to the values that a {@link RowWriter} accepts. */
public final class ResultRows {
    private final ResultSet rows;
    private final List<String> columns = new ArrayList<>();
    private final List<String> typeNames = new ArrayList<>();

    public ResultRows(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData metadata = rows.getMetaData();
        for (int index = 1; index <= metadata.getColumnCount(); index++) {
            columns.add(metadata.getColumnLabel(index));
            typeNames.add(metadata.getColumnTypeName(index));
        }
    }

    public List<String> columns() {
        return columns;
    }

    /** The row at the cursor. Timestamps are the server's text representation, in the session's time zone. */
    public List<@Nullable Object> readRow() throws SQLException {
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (int index = 1; index <= columns.size(); index++) {
            row.add(
                    switch (typeNames.get(index - 1)) {
                        case "bool",
                                "int2",
                                "int4",
                                "int8",
                                "smallserial",
                                "serial",
                                "bigserial",
                                "numeric",
                                "float4",
                                "float8" -> rows.getObject(index);
                        default -> rows.getString(index);
                    });
        }
        return row;
    }

    /** Like {@link #readRow}, with dates and timestamps as {@code java.time} values, local to {@code zone}. */
    List<@Nullable Object> readRowWithTemporals(ZoneId zone) throws SQLException {
        List<@Nullable Object> row = readRow();
        for (int index = 1; index <= columns.size(); index++) {
            if (row.get(index - 1) instanceof String text && !text.endsWith("infinity")) {
                row.set(
                        index - 1,
                        switch (typeNames.get(index - 1)) {
                            case "date" -> rows.getObject(index, LocalDate.class);
                            case "timestamp" -> rows.getObject(index, LocalDateTime.class);
                            case "timestamptz" ->
                                LocalDateTime.ofInstant(
                                        rows.getObject(index, OffsetDateTime.class)
                                                .toInstant(),
                                        zone);
                            default -> text;
                        });
            }
        }
        return row;
    }
}
