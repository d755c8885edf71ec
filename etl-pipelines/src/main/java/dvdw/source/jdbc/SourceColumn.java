package dvdw.source.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** A column of a source table or query, and the SQL expression that selects it. */
record SourceColumn(String name, String typeName, Kind kind, String expression) {
    enum Kind {
        INTEGER,
        DECIMAL,
        /** A 32-bit float, which the expression widens to 64 bits. */
        WIDENED_FLOAT,
        TIMESTAMP,
        OTHER,
        /** The user has no SELECT privilege on the column, so only its name and type are known. */
        NOT_GRANTED
    }

    static SourceColumn of(ResultSetMetaData metadata, int index, Dialect dialect) throws SQLException {
        String name = metadata.getColumnLabel(index);
        Kind kind = switch (metadata.getColumnType(index)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INTEGER;
            case Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE -> Kind.DECIMAL;
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Kind.TIMESTAMP;
            default -> Kind.OTHER;
        };
        return new SourceColumn(name, metadata.getColumnTypeName(index), kind, dialect.quoteIdentifier(name));
    }
}
