package dvdw.analytics.report;

import dvdw.analytics.MessageBundle;
import dvdw.analytics.MetricFilter;
import java.math.BigDecimal;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Formats messages, numbers and dates in a report's language and currency. */
public final class ReportLocalizer {
    /** Columns in which the metrics substitute a placeholder, such as "Unknown", for a missing source value. */
    private static final Set<String> PLACEHOLDER_COLUMNS =
            Set.of("category", "rating", "segment", "city", "country", "tier");

    private final Locale locale;
    private final MessageBundle messages;
    private final String currencySymbol;

    ReportLocalizer(ReportRequest request) {
        locale = request.language().getLocale();
        messages = new MessageBundle(ReportLocalizer.class, "messages", request.language());
        currencySymbol = request.currency() == null ? "" : getCurrencySymbol(request.currency());
    }

    /** Drops the country prefix, so "US$" becomes "$". The letter of "R$" is part of the symbol. */
    private String getCurrencySymbol(Currency currency) {
        String symbol = currency.getSymbol(locale);
        String country = currency.getCurrencyCode().substring(0, 2);
        return symbol.matches(".*\\p{L}") ? symbol + "\u00a0" : symbol.replaceFirst("^" + country, "");
    }

    public String languageTag() {
        return locale.toLanguageTag();
    }

    /** Formats the message {@code key}. The arguments are inserted literally, and never parsed as patterns. */
    public String formatMessage(String key, Object... arguments) {
        return new MessageFormat(messages.get(key), locale).format(arguments);
    }

    Optional<String> findMessage(String key) {
        return Optional.of(key).filter(messages::has).map(this::formatMessage);
    }

    /** Such as "1 disc" or "1,200 discs". */
    String formatCount(String noun, long count) {
        return formatMessage(
                "count." + noun + (count == 1 && messages.has("count." + noun + ".one") ? ".one" : ""), count);
    }

    String formatList(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : formatMessage(
                        "list.end", String.join(messages.get("list.comma"), items.subList(0, last)), items.get(last));
    }

    String joinSentences(List<String> sentences) {
        return String.join(messages.get("sentence.gap"), sentences);
    }

    String currencySymbol() {
        return currencySymbol;
    }

    String formatNumber(BigDecimal value) {
        NumberFormat format = NumberFormat.getNumberInstance(locale);
        format.setMinimumFractionDigits(Math.max(value.scale(), 0));
        return format.format(value);
    }

    String formatMoney(BigDecimal value) {
        return (value.signum() < 0 ? "-" : "")
                + currencySymbol
                + formatNumber(value.abs().setScale(2));
    }

    String formatTemporal(String patternName, TemporalAccessor temporal) {
        return DateTimeFormatter.ofPattern(messages.get("pattern." + patternName), locale)
                .format(temporal);
    }

    String formatMonth(YearMonth month) {
        return formatTemporal("month", month);
    }

    String formatDay(LocalDate day) {
        return formatTemporal("day", day);
    }

    String formatPeriod(MetricFilter filter) {
        LocalDate first = filter.firstDay();
        LocalDate last = filter.lastDay();
        if (last == null) {
            throw new IllegalArgumentException("filter.lastDay must not be null in a report");
        } else if (first == null) {
            return formatMessage("period.day", formatDay(last));
        }
        YearMonth month = YearMonth.from(first);
        return last.equals(month.atEndOfMonth())
                ? formatMonth(month)
                : formatMessage("period.span", formatDay(first), formatDay(last));
    }

    String getHeading(String column) {
        return messages.get("column." + column);
    }

    String formatCode(Object code) {
        return code instanceof Integer weekday
                ? DayOfWeek.of(weekday).getDisplayName(TextStyle.SHORT, locale)
                : messages.get("code." + code);
    }

    /** A value as the page shows it; empty for null. */
    String formatCell(MetricRow row, String column) {
        Object value = row.getValue(column);
        if (value == null) {
            return "";
        }
        return switch (ColumnFormat.of(column)) {
            case TEXT ->
                PLACEHOLDER_COLUMNS.contains(column) && messages.has("label." + value)
                        ? messages.get("label." + value)
                        : value.toString();
            case CODE -> formatCode(value);
            case ID -> value.toString();
            case NUMBER -> formatNumber(row.getDecimal(column));
            case MONEY -> formatMoney(row.getDecimal(column));
            case PERCENT -> formatNumber(row.getDecimal(column)) + "%";
            case DAY -> formatTemporal("short-day", LocalDate.parse(value.toString()));
            case MONTH -> formatTemporal("short-month", row.getMonth(column));
        };
    }
}
