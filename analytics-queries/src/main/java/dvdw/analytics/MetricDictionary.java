package dvdw.analytics;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The metric definitions, with the effective settings substituted. The manual, the page and the workbook show them. */
public final class MetricDictionary {
    public record Entry(Metric metric, String title, String meaning, String formula, String exclusions) {}

    private final MessageBundle messages;
    private final List<AnalyticsSettings.Entry> settings;

    public MetricDictionary(Language language, List<AnalyticsSettings.Entry> settings) {
        this.messages = new MessageBundle(MetricDictionary.class, "dictionary", language);
        this.settings = settings;
    }

    public List<Entry> listEntries() {
        return Arrays.stream(Metric.values()).map(this::getEntry).toList();
    }

    public Entry getEntry(Metric metric) {
        return new Entry(
                metric,
                formatEntryText(metric, "title"),
                formatEntryText(metric, "meaning"),
                formatEntryText(metric, "formula"),
                formatEntryText(metric, "exclusions"));
    }

    /** The reason why a metric has no rows; empty if {@code missingKinds} is. */
    public Optional<String> describeUnavailable(List<DataKind> missingKinds) {
        String names = missingKinds.stream()
                .map(kind -> messages.get("data." + kind.getId()))
                .collect(Collectors.joining(messages.get("unavailable.separator")));
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(messages.get("unavailable").replace("{0}", names));
    }

    /** One sentence per missing kind, on how it affects the rows of a metric. */
    public List<String> describeLimitations(List<DataKind> missingKinds) {
        return missingKinds.stream()
                .map(kind -> formatText("without." + kind.getId()))
                .toList();
    }

    private String formatEntryText(Metric metric, String field) {
        return formatText(metric.id() + "." + field);
    }

    private String formatText(String key) {
        String text = messages.get(key);
        for (AnalyticsSettings.Entry setting : settings) {
            text = text.replace("{" + setting.name() + "}", setting.value().toPlainString());
        }
        return text;
    }
}
