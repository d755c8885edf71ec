package dvdw.analytics.report;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.analytics.Language;
import dvdw.analytics.MetricDictionary;
import dvdw.warehouse.ClasspathResources;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportLocalizerTest {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\w+");

    /** Chinese has no singular forms. */
    private static Map<String, List<String>> readPlaceholdersByKey(Class<?> owner, String file) {
        return ClasspathResources.readText(owner, file)
                .lines()
                .filter(line -> line.contains(" =") && !line.contains(".one ="))
                .collect(toMap(
                        line -> line.substring(0, line.indexOf(" =")),
                        line -> PLACEHOLDER
                                .matcher(line)
                                .results()
                                .map(MatchResult::group)
                                .distinct()
                                .sorted()
                                .toList()));
    }

    @ParameterizedTest
    @CsvSource({"USD, $2.50", "CNY, ¥2.50", "EUR, €2.50", "BRL, R$2.50", "CHF, CHF 2.50", "XPF, CFPF 2.50"})
    void amountUsesLocalCurrencySymbol(Currency currency, String expected) {
        var localizer = new ReportLocalizer(new ReportRequest(null, null, null, Language.EN, currency, false));

        assertThat(localizer.formatMoney(new BigDecimal("2.5")).replace('\u00a0', ' '))
                .isEqualTo(expected);
    }

    @Test
    void bothLanguagesHaveSameKeysAndPlaceholders() {
        assertThat(readPlaceholdersByKey(ReportLocalizer.class, "messages_zh.properties"))
                .isEqualTo(readPlaceholdersByKey(ReportLocalizer.class, "messages_en.properties"));
        assertThat(readPlaceholdersByKey(MetricDictionary.class, "dictionary_zh.properties"))
                .isEqualTo(readPlaceholdersByKey(MetricDictionary.class, "dictionary_en.properties"));
    }
}
