package dvdw.source.parse;

import static java.util.Map.entry;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The currency symbols, abbreviations and ISO 4217 codes before and after the digits of an amount. */
public final class CurrencyAffixes {
    private static final Map<String, String> CODES_BY_AFFIX = Map.ofEntries(
            entry("US$", "USD"),
            entry("$US", "USD"),
            entry("U$S", "USD"),
            entry("R$", "BRL"),
            entry("C$", "CAD"),
            entry("CA$", "CAD"),
            entry("$CA", "CAD"),
            entry("A$", "AUD"),
            entry("AU$", "AUD"),
            entry("NZ$", "NZD"),
            entry("HK$", "HKD"),
            entry("S$", "SGD"),
            entry("SG$", "SGD"),
            entry("NT$", "TWD"),
            entry("MX$", "MXN"),
            entry("RD$", "DOP"),
            entry("CN¥", "CNY"),
            entry("RMB", "CNY"),
            entry("元", "CNY"),
            entry("JP¥", "JPY"),
            entry("円", "JPY"),
            entry("원", "KRW"),
            entry("Euro", "EUR"),
            entry("euro", "EUR"),
            entry("Fr", "CHF"),
            entry("Fr.", "CHF"),
            entry("SFr.", "CHF"),
            entry("zł", "PLN"),
            entry("Kč", "CZK"),
            entry("Ft", "HUF"),
            entry("lei", "RON"),
            entry("TL", "TRY"),
            entry("руб", "RUB"),
            entry("руб.", "RUB"),
            entry("грн", "UAH"),
            entry("грн.", "UAH"),
            entry("Rp", "IDR"),
            entry("RM", "MYR"),
            entry("S/", "PEN"),
            entry("S/.", "PEN"),
            entry("R", "ZAR"));

    /** The abbreviations that several currencies share. */
    private static final Map<String, String> SYMBOLS_BY_AFFIX =
            Map.of("kr", "kr", "kr.", "kr", "Kr", "kr", "Kr.", "kr", "Rs", "₹", "Rs.", "₹");

    private static final Set<String> ISO_CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    /** The longest alternative first, so that {@code R$} is not read as {@code R}. */
    private static final Pattern AFFIX = Pattern.compile("\\h*([A-Z]{3}|"
            + Stream.concat(CODES_BY_AFFIX.keySet().stream(), SYMBOLS_BY_AFFIX.keySet().stream())
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|"))
            + "|[\\p{Sc}&&[^¢]])\\h*");

    private static final Pattern AROUND_DIGITS = Pattern.compile("(\\D*)(\\d(?:.*\\d)?)(\\D*)");
    private static final Pattern CENTS = Pattern.compile(".*[.,]\\d\\d");

    /** A dash in place of the cents, as in {@code 49,-}, is not a minus sign. */
    private static final Pattern DASH_FOR_CENTS = Pattern.compile("^[.,:][-–—]{1,2}");

    private CurrencyAffixes() {}

    /** The affixes of a valid amount. */
    public static List<String> findAffixes(String amount) {
        return AFFIX.matcher(normalize(amount))
                .results()
                .map(match -> match.group(1))
                .filter(CurrencyAffixes::isKnown)
                .toList();
    }

    /** The ISO code of the only currency that {@code affix} denotes. */
    public static Optional<String> findCode(String affix) {
        return ISO_CODES.contains(affix) ? Optional.of(affix) : Optional.ofNullable(CODES_BY_AFFIX.get(affix));
    }

    /** The canonical spelling of an {@code affix} that has no code. */
    public static String toSymbol(String affix) {
        return SYMBOLS_BY_AFFIX.getOrDefault(affix, affix);
    }

    /** Returns the number and its sign. Unknown letters remain, and make it invalid. */
    static String stripAffixes(String amount) {
        Matcher parts = AROUND_DIGITS.matcher(amount);
        if (amount.length() > NumberParser.MAX_LENGTH
                || !parts.reset(normalize(amount)).matches()) {
            return amount;
        }
        boolean hasCents = CENTS.matcher(parts.group(2)).matches();
        String suffix = DASH_FOR_CENTS.matcher(parts.group(3)).replaceFirst("");
        return removeKnown(parts.group(1), hasCents) + parts.group(2) + removeKnown(suffix, hasCents);
    }

    /** Without cents, {@code R-41} is more likely a receipt number than an amount in rand. */
    private static String removeKnown(String text, boolean hasCents) {
        return text.isEmpty()
                ? text
                : AFFIX.matcher(text)
                        .replaceAll((MatchResult match) -> isKnown(match.group(1))
                                        && (hasCents || !match.group(1).equals("R"))
                                ? ""
                                : "$0");
    }

    private static boolean isKnown(String affix) {
        return affix.length() == 1
                || SYMBOLS_BY_AFFIX.containsKey(affix)
                || findCode(affix).isPresent();
    }

    private static String normalize(String amount) {
        return Normalizer.normalize(amount, Normalizer.Form.NFKC);
    }
}
