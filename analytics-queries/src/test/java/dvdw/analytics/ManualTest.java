package dvdw.analytics;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.warehouse.TestWarehouses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.junit.jupiter.api.Test;

/** The end of docs/analytics.md is generated from the dictionary and the settings. {@code -Dregenerate} rewrites it. */
class ManualTest {
    private static final Path MANUAL = Path.of("../docs/analytics.md");
    private static final String GENERATED_SECTION_MARKER =
            "<!-- From here on, written by ManualTest with -Dregenerate. -->\n";

    @Test
    void manualMatchesDictionaryAndSettings() throws IOException {
        String manual = Files.readString(MANUAL).replace("\r", "");
        String expected;
        try (var warehouse = TestWarehouses.open()) {
            expected = manual.substring(0, manual.indexOf(GENERATED_SECTION_MARKER))
                    + GENERATED_SECTION_MARKER
                    + generateReference(warehouse.dslContext());
        }
        if (System.getProperty("regenerate") != null) {
            Files.writeString(MANUAL, expected);
        }

        assertThat(MANUAL).content().isEqualToNormalizingNewlines(expected);
    }

    private static String generateReference(DSLContext sql) {
        List<AnalyticsSettings.Entry> settings = AnalyticsSettings.read(sql);
        var text = new StringBuilder("\n| Setting | Default | Meaning |\n| --- | --- | --- |\n");
        settings.forEach(setting ->
                text.append("| `%s` | %s | %s |\n".formatted(setting.name(), setting.value(), setting.description())));
        text.append("\n## Metric dictionary\n");
        for (MetricDictionary.Entry entry : new MetricDictionary(Language.EN, settings).listEntries()) {
            List<String> columns = new Analytics(sql, Language.EN)
                    .fetch(entry.metric(), MetricFilter.ALL)
                    .fieldStream()
                    .map(Field::getName)
                    .toList();
            text.append("\n### `%s`\n\n%s %s\n\n- For: %s.\n- Left out: %s\n- Columns: `%s`\n"
                    .formatted(
                            entry.metric().id(),
                            entry.meaning(),
                            entry.formula(),
                            entry.metric().timeGrain() == Metric.TimeGrain.DAY ? "a day" : "a period",
                            entry.exclusions(),
                            String.join("`, `", columns)));
        }
        return text.toString();
    }
}
