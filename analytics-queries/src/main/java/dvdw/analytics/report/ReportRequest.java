package dvdw.analytics.report;

import dvdw.analytics.Language;
import dvdw.settings.Setting;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Currency;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a report.
 *
 * @param month null for the last complete month that has rentals
 * @param store null for all stores
 * @param asOf the day to take as today; null for the last day with a rental
 * @param currency null to show amounts without a currency symbol
 * @param includesContacts whether customers' phones and e-mail addresses appear
 */
public record ReportRequest(
        @Nullable YearMonth month,
        @Nullable Long store,
        @Nullable LocalDate asOf,
        Language language,
        @Nullable Currency currency,
        boolean includesContacts) {
    public static final ReportRequest LATEST = new ReportRequest(null, null, null, Language.EN, null, false);

    /** The latest report on all stores, with the language and currency of the {@code report} section of a {@code dvdw.yaml}. */
    public static ReportRequest from(Setting settingsFile) {
        Setting section = settingsFile.get("report").allowing("language", "currency");
        Currency currency = section.get("currency")
                .as(
                        "a currency's three-letter code, such as USD, EUR or CNY",
                        code -> Currency.getInstance(code.toUpperCase(Locale.ROOT)))
                .orElse(null);
        Language language = section.get("language").oneOf(Language.class).orElse(Language.EN);
        return new ReportRequest(null, null, null, language, currency, false);
    }

    public ReportRequest about(@Nullable YearMonth newMonth, @Nullable Long newStore, @Nullable LocalDate newAsOf) {
        return new ReportRequest(newMonth, newStore, newAsOf, language, currency, includesContacts);
    }

    public ReportRequest withLanguage(Language newLanguage) {
        return new ReportRequest(month, store, asOf, newLanguage, currency, includesContacts);
    }

    public ReportRequest includingContacts(boolean areShown) {
        return new ReportRequest(month, store, asOf, language, currency, areShown);
    }
}
