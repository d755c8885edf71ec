package dvdw.api.load;

import dvdw.api.load.SourcePreview.ColumnPreview;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.SourceFactory;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.SourceSettings;
import dvdw.source.parse.KeyParser;
import dvdw.source.parse.ValueParseException;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds one {@link SourcePreview} from the newest extract of each table. */
final class SourcePreviewer {
    private static final int MAX_EXAMPLE_LENGTH = 40;

    private final List<ColumnPreview> columns = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    SourcePreview preview(List<SourceSettings> sources) {
        for (SourceSettings settings : sources) {
            try (Source source = SourceFactory.open(settings, SourceState.NONE, Optional.empty())) {
                Map<SourceTable, Extract> newestExtracts = new LinkedHashMap<>();
                source.listExtracts()
                        .forEach(extract -> newestExtracts.put(extract.schema().table(), extract));
                newestExtracts.values().forEach(this::addExtract);
                int olderCount = source.listExtracts().size() - newestExtracts.size();
                if (olderCount > 0) {
                    warnings.add(olderCount + " older exports in " + settings + " would be read first.");
                }
                warnings.addAll(source.warnings());
            }
        }
        return new SourcePreview(List.copyOf(columns), List.copyOf(warnings));
    }

    private void addExtract(Extract extract) {
        ExtractSchema schema = extract.schema();
        RowSample sample = RowSample.read(extract);
        for (Column column : schema.table().columns()) {
            if (schema.indexOf(column) >= 0) {
                columns.add(previewColumn(extract, column, sample.listValues(schema.indexOf(column))));
            }
        }
        List<String> unusedColumns = Stream.concat(
                        schema.listUnusedColumns().stream(), sample.getUnusedColumns().stream())
                .toList();
        if (!unusedColumns.isEmpty()) {
            warnings.add(extract.name() + ": columns not used: " + ColumnMatcher.formatList(unusedColumns) + ".");
        }
        List<String> errors = sample.getRowErrors();
        if (!errors.isEmpty()) {
            warnings.add(extract.name() + ": " + errors.size() + " of these rows would be rejected, as "
                    + errors.getFirst() + ".");
        }
    }

    private static ColumnPreview previewColumn(Extract extract, Column column, List<Object> rawValues) {
        ExtractSchema schema = extract.schema();
        int validCount = 0;
        int invalidCount = 0;
        String rawExample = null;
        String parsedExample = null;
        var keyParser = new KeyParser(schema.valueParser(), extract.digest().isPresent());
        boolean isTextKey = column.type() == Column.Type.ID
                && rawValues.stream().filter(keyParser::isCode).count() * 2 > rawValues.size();
        for (Object rawValue : rawValues) {
            try {
                Object cell = schema.options().mapValue(column.name(), rawValue);
                Object value = isTextKey && cell != null
                        ? keyParser.parseKey(cell)
                        : schema.valueParser().parse(column.type(), cell);
                if (value != null && validCount++ + invalidCount == 0) {
                    rawExample = truncateExample(rawValue.toString());
                    parsedExample = truncateExample(value.toString());
                }
            } catch (ValueParseException e) {
                if (invalidCount++ == 0) {
                    rawExample = truncateExample(rawValue.toString());
                    parsedExample = "(" + e.getMessage() + ")";
                }
            }
        }
        return new ColumnPreview(
                schema.table().name(),
                extract.name(),
                column.name(),
                validCount,
                invalidCount,
                rawExample,
                parsedExample);
    }

    private static String truncateExample(String text) {
        return text.length() > MAX_EXAMPLE_LENGTH ? text.substring(0, MAX_EXAMPLE_LENGTH) + "..." : text;
    }
}
