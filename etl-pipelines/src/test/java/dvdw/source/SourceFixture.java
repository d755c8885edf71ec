package dvdw.source;

import dvdw.extract.SourceTables;
import dvdw.model.Column;
import dvdw.settings.SettingsFile;
import dvdw.source.config.SourceSettings;
import dvdw.source.parse.ValueParseException;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The result of reading a source.
 *
 * @param rows each row's typed values in the model's order, without the null ones
 */
public record SourceFixture(
        List<String> rows, List<String> rejects, List<ReadCoverage> coverage, List<String> warnings) {
    public static final ZoneId UTC = ZoneId.of("UTC");

    /** Reads every extract, and closes the source. */
    public static SourceFixture of(Source source) {
        try (source) {
            SourceFixture result =
                    new SourceFixture(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            source.listExtracts()
                    .forEach(extract -> result.coverage.add(extract.read(result.createSink(extract.schema()))));
            result.warnings.addAll(source.warnings());
            return result;
        }
    }

    /** The sources of a {@code dvdw.yaml} with this text, written into {@code directory}. */
    public static List<SourceSettings> parseSources(Path directory, String yaml, Map<String, String> variables) {
        try {
            Path file = Files.writeString(directory.resolve("dvdw.yaml"), yaml);
            return SourceSettings.parseDeclared(
                    SettingsFile.read(file, variables).get("sources"), SourceTables.ALL, UTC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RowSink createSink(ExtractSchema schema) {
        return new RowSink() {
            @Override
            public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
                StringJoiner row = new StringJoiner("|");
                for (Column column : schema.table().columns()) {
                    Object text = RowSink.getCell(cells, schema.indexOf(column));
                    try {
                        Object value = schema.valueParser().parse(column.type(), text);
                        if (value != null) {
                            row.add(value.toString());
                        }
                    } catch (ValueParseException e) {
                        rejectMalformedRow(line, column.name() + " " + text + " " + e.getMessage());
                        return;
                    }
                }
                rows.add(row.toString());
            }

            @Override
            public void rejectMalformedRow(long line, String reason) {
                rejects.add(line + ": " + reason);
            }
        };
    }
}
