import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes the CSV {@code rows} of the payment table in other formats. */
record PaymentFiles(String[] header, List<String> rows) {
    private static final String PARQUET_SCHEMA = """
            message payment {
                optional int64 payment_id; optional int64 customer_id; optional int64 staff_id; optional int64 rental_id;
                optional int64 amount (DECIMAL(14,2)); optional int64 payment_date (TIMESTAMP(MILLIS,false));
                optional binary payment_method (STRING); optional binary payment_type (STRING);
                optional int64 last_update (TIMESTAMP(MILLIS,false));
            }""";
    private static final String SQLITE_TABLE = """
            create table payment (
                payment_id integer primary key, customer_id integer, staff_id integer, rental_id integer, amount real,
                payment_date text, payment_method text, payment_type text, last_update text)""";

    void writeParquet(Path file) throws IOException {
        var schema = MessageTypeParser.parseMessageType(PARQUET_SCHEMA);
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (String row : rows) {
                String[] values = row.split(",");
                var group = new SimpleGroup(schema);
                for (int column = 0; column < values.length; column++) {
                    String value = values[column];
                    if (value.contains(":")) {
                        var time = LocalDateTime.parse(value.substring(0, 19).replace(' ', 'T'));
                        group.add(column, time.toInstant(ZoneOffset.UTC).toEpochMilli());
                    } else if (header[column].equals("amount")) {
                        group.add(column, new BigDecimal(value).movePointRight(2).longValueExact());
                    } else if (!value.isEmpty() && header[column].endsWith("_id")) {
                        group.add(column, Long.parseLong(value));
                    } else if (!value.isEmpty()) {
                        group.add(column, value);
                    }
                }
                writer.write(group);
            }
        }
    }

    void writeSqlite(Path file) throws SQLException {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
            connection.setAutoCommit(false);
            connection.createStatement().execute(SQLITE_TABLE);
            var insert = connection.prepareStatement("insert into payment values (?, ?, ?, ?, ?, ?, ?, ?, ?)");
            for (String row : rows) {
                String[] values = row.split(",", -1);
                for (int column = 0; column < values.length; column++) {
                    insert.setString(column + 1, values[column].isEmpty() ? null : values[column]);
                }
                insert.execute();
            }
            connection.commit();
        }
    }

    void writeXml(Path file) throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            out.write("<payments>\n");
            for (String row : rows) {
                String[] values = row.split(",", -1);
                out.write("<payment>");
                for (int column = 0; column < values.length; column++) {
                    out.write("<" + header[column] + ">" + values[column] + "</" + header[column] + ">");
                }
                out.write("</payment>\n");
            }
            out.write("</payments>\n");
        }
    }

    /** With a header line, so that the load infers the widths. */
    void writeFixedWidth(Path file) throws IOException {
        String format = "%-12s%-13s%-10s%-11s%9s  %-34s%-16s%-14s%s\n";
        try (var out = Files.newBufferedWriter(file)) {
            out.write(format.formatted((Object[]) header));
            for (String row : rows) {
                out.write(format.formatted((Object[]) row.split(",", -1)));
            }
        }
    }
}
