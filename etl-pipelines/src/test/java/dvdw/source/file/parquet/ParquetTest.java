package dvdw.source.file.parquet;

import static dvdw.warehouse.Failure.Kind.REFUSED;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.file.ExportFixture;
import dvdw.source.file.record.RecordGrid;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures were written by pyarrow and DuckDB; {@code generate.py} beside them has their values. */
class ParquetTest extends ExportFixture {
    private static final String PAYMENT_COLUMNS = "payment_id: id, customer_id: id, rental_id: id, ";

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow-snappy", "pyarrow-gzip", "pyarrow-lz4", "duckdb-zstd"})
    void logicalTypesAreDecoded(String fixture) throws IOException {
        Map<String, List<String>> columns = readColumns(copyFixture(fixture));

        for (String amount : List.of("decimal_9", "decimal_18", "decimal_38", "float", "double")) {
            assertThat(columns.get(amount)).as(amount).containsExactly("2.99", "-1234.5", null);
        }
        for (String unit : List.of("ms", "us", "ns")) {
            assertThat(columns.get("local_" + unit))
                    .containsExactly("2005-06-03 11:30:00.250", "1969-12-31 23:59:59.500", null);
            assertThat(columns.get("utc_" + unit))
                    .containsExactly("2005-06-03 11:30:00.250Z", "1969-12-31 23:59:59.500Z", null);
        }
        assertThat(columns.get("mills")).containsExactly("1.2550", "76", "1.00000E+17");
        assertThat(columns.get("day")).containsExactly("2005-06-03", "1969-12-31", null);
        assertThat(columns.get("uuid")).containsExactly("00112233-4455-6677-8899-aabbccddeeff", null, null);
        assertThat(columns.get("flag")).containsExactly("true", "false", null);
        assertThat(columns.get("uint32")).containsExactly("4294967295", "0", null);
        assertThat(columns.get("uint64")).containsExactly("18446744073709551615", "0", null);
        assertThat(columns.get("text")).containsExactly("NULL", "Zoë 张", null);
        assertThat(columns.get("tags")).containsOnlyNulls();
    }

    @Test
    void int96IsAnInstant() throws IOException {
        assertThat(readColumns(copyFixture("int96")).get("utc_us"))
                .containsExactly("2005-06-03 11:30:00.250Z", "1969-12-31 23:59:59.500Z", null);
    }

    @Test
    void typedValuesIgnoreTheTextFormatSettings() throws IOException {
        copyFixture("pyarrow-snappy");

        SourceFixture result = readWithSettings("timezone: Asia/Tokyo, decimal_mark: comma, date_order: day-first,"
                + " tables: {payment: {columns: {" + PAYMENT_COLUMNS
                + "amount: decimal_9, payment_date: local_us, payment_method: text, last_update: utc_ms}}}");

        assertThat(result.rows().getFirst())
                .isEqualTo("1|1|1|2.99|2005-06-03T02:30:00.250Z|NULL|2005-06-03T11:30:00.250Z");
        assertThat(readPayments("amount: mills").rejects()).contains("1: amount 1.2550 has fractions of a cent");
    }

    @Test
    void nestedColumnCannotBeMapped() throws IOException {
        copyFixture("pyarrow-snappy");

        assertFails(REFUSED, () -> readPayments("amount: tags"), "has a list, a map or a struct as its tags");
    }

    @Test
    void unsupportedCodecIsNamed() throws IOException {
        copyFixture("brotli");

        assertFails(REFUSED, () -> readPayments("amount: double"), "compressed with BROTLI", "snappy, gzip or zstd");
    }

    @Test
    void truncatedFileAndPageWithAWrongChecksumAreRefused() throws IOException {
        Path file = copyFixture("pyarrow-snappy");
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        assertRefused("payment.parquet is not a Parquet file, or is truncated");

        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("NULL")] = 'M';
        Files.write(file, bytes);
        assertFails(REFUSED, () -> readColumns(file), "damaged");
    }

    @Test
    void rowGroupLimitCountsOnlyTheProjectedColumns() throws IOException {
        ParquetFile file = new ParquetFile(openFile(copyFixture("pyarrow-snappy")), 200);
        List<Object> ids = new ArrayList<>();

        file.scanRecords(new RecordGrid.Projection(List.of(0), Set.of()), (_, cells) -> ids.add(cells[0]));

        assertThat(ids).containsExactly("1", "2", "3");
        assertFails(REFUSED, () -> file.scan((_, _) -> true), "has a row group of", "smaller row groups");
    }

    @Test
    void pageLimitAppliesToAllColumnsOfOneRowGroup() throws IOException {
        PageDecompressors codecs = new PageDecompressors("payment.parquet", 100);
        BytesInput page = BytesInput.from(new byte[60]);
        var firstColumn = codecs.getDecompressor(CompressionCodecName.UNCOMPRESSED);
        firstColumn.decompress(page, 60);
        firstColumn.decompress(page, 60);
        codecs.release();
        codecs.getDecompressor(CompressionCodecName.UNCOMPRESSED).decompress(page, 60);

        assertFails(
                REFUSED,
                () -> codecs.getDecompressor(CompressionCodecName.UNCOMPRESSED).decompress(page, 60),
                "payment.parquet has pages that decompress to over");
    }

    private SourceFixture readPayments(String amountMapping) {
        return readWithSettings(
                "tables: {payment: {columns: {" + PAYMENT_COLUMNS + "payment_date: utc_us, " + amountMapping + "}}}");
    }

    private Path copyFixture(String name) throws IOException {
        try (InputStream in = ParquetTest.class.getResourceAsStream(name + ".parquet")) {
            return Files.write(exportDirectory.resolve("payment.parquet"), in.readAllBytes());
        }
    }

    private static Map<String, List<String>> readColumns(Path path) {
        ParquetFile file = new ParquetFile(openFile(path));
        Map<String, List<String>> columns = new HashMap<>();
        file.scan((line, cells) -> {
            for (int index = 0; line > 0 && index < cells.length; index++) {
                columns.computeIfAbsent(file.getColumnNames().get(index), _ -> new ArrayList<>())
                        .add(cells[index]);
            }
            return true;
        });
        return columns;
    }
}
