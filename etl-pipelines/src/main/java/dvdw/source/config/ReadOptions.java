package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.settings.Setting;
import dvdw.source.parse.AbsentCell;
import dvdw.source.parse.DateOrder;
import dvdw.source.parse.DecimalSeparator;
import dvdw.source.parse.ValueFormat;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that a table inherits from its source and may override. An empty one is inferred from the data.
 *
 * @param zone the zone of timestamps without an offset
 * @param hasOwnZone whether the source or table sets {@code zone}, which then does not follow the warehouse's zone
 * @param snapshot whether each file contains every row, so that a missing row was deleted
 * @param values by column name, the replacement for each normalized source value
 */
public record ReadOptions(
        ZoneId zone,
        boolean hasOwnZone,
        Charset encoding,
        Optional<DateOrder> dateOrder,
        Optional<DecimalSeparator> decimalSeparator,
        Optional<Character> delimiter,
        Optional<Boolean> snapshot,
        Map<String, Map<String, String>> values,
        SoftDeletes softDeletes) {
    static final List<String> KEYS = List.of(
            "timezone", "encoding", "date_order", "decimal_mark", "delimiter", "snapshot", "values", "deleted_when");

    public static ReadOptions defaults(ZoneId zone) {
        return new ReadOptions(
                zone,
                false,
                StandardCharsets.UTF_8,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                SoftDeletes.DEFAULT);
    }

    public boolean isSnapshot() {
        return snapshot.orElse(false);
    }

    public ValueFormat toValueFormat() {
        return new ValueFormat(zone, hasOwnZone, dateOrder, decimalSeparator);
    }

    /** The options under which the same text would be another value. Stored row checksums are salted with this. */
    public String formatConventions() {
        return zone + " " + dateOrder + " " + decimalSeparator + " " + values + " " + softDeletes + " " + hasOwnZone;
    }

    /** Applies the {@code values} mapping of {@code column} to a cell. */
    public @Nullable Object mapValue(String column, @Nullable Object cell) {
        Map<String, String> replacements = values.get(column);
        if (replacements == null || cell instanceof AbsentCell) {
            return cell;
        }
        String replacement = replacements.get(normalizeValue(cell == null ? "" : cell.toString()));
        return replacement == null ? cell : replacement.isEmpty() ? null : replacement;
    }

    /** One character, or the word {@code tab}. */
    public static char parseDelimiter(String text) {
        if (text.equals("tab")) {
            return '\t';
        }
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw new IllegalArgumentException("a delimiter is one character, or the word tab");
        }
        return text.charAt(0);
    }

    ReadOptions withOverrides(Setting section, List<SourceTable> tables) {
        SoftDeletes markers = softDeletes.withOverrides(section.get("deleted_when"));
        return new ReadOptions(
                section.get("timezone").zone().orElse(zone),
                hasOwnZone || section.get("timezone").isPresent(),
                section.get("encoding")
                        .as("an encoding, such as UTF-8, GBK or windows-1252", Charset::forName)
                        .orElse(encoding),
                section.get("date_order").oneOf(DateOrder.class).or(() -> dateOrder),
                section.get("decimal_mark").oneOf(DecimalSeparator.class).or(() -> decimalSeparator),
                section.get("delimiter")
                        .as("one character, or the word tab", ReadOptions::parseDelimiter)
                        .or(() -> delimiter),
                section.get("snapshot").getBoolean().or(() -> snapshot),
                mergeValueMappings(section.get("values"), tables, markers),
                markers);
    }

    /** Sorted, because the mappings are part of a file's digest. */
    private Map<String, Map<String, String>> mergeValueMappings(
            Setting section, List<SourceTable> tables, SoftDeletes markers) {
        section.allowing(Stream.concat(
                        tables.stream()
                                .flatMap(table -> table.listValueColumns().stream())
                                .map(Column::name),
                        section.entries().keySet().stream().filter(markers::isFlag))
                .distinct()
                .toArray(String[]::new));
        Map<String, Map<String, String>> merged = new TreeMap<>(values);
        section.entries().forEach((column, mapping) -> {
            Map<String, String> replacements = new TreeMap<>(values.getOrDefault(column, Map.of()));
            mapping.entries()
                    .forEach((value, replacement) -> replacements.put(
                            normalizeValue(value), replacement.text().orElse("")));
            merged.put(column, replacements);
        });
        return merged;
    }

    /** Ignores case and padding, and treats an underscore or a hyphen as a space. */
    private static String normalizeValue(String value) {
        return Normalizer.normalize(value.strip(), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=.)[_-]", " ");
    }
}
