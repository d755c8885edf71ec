package dvdw.staging.landing;

import dvdw.source.parse.CurrencyAffixes;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The currencies of an extract's amounts, from an affix of the amount or a code in a currency column. */
final class CurrencyCollector {
    /** Two suffice to refuse a batch. The others only improve the message. */
    private static final int MAX_COUNT = 10;

    private static final int MAX_CODE_LENGTH = 20;

    /** The local symbols that the US locale lacks. */
    private static final Map<String, String> SYMBOLS_BY_CODE = Map.of(
            "SEK", "kr", "NOK", "kr", "DKK", "kr", "ISK", "kr", "RUB", "₽", "UAH", "₴", "TRY", "₺", "THB", "฿", "CHF",
            "CHF");

    private final Set<String> symbols = new TreeSet<>();
    private final Set<String> codes = new TreeSet<>();
    private final Set<String> affixes = new TreeSet<>();
    private String lastCode = "";

    void addSymbolOf(String amount) {
        for (int index = 0; index < amount.length(); index++) {
            char character = amount.charAt(index);
            if (character == '$' || character > '9') {
                addAffixes(CurrencyAffixes.findAffixes(amount));
                return;
            }
        }
    }

    private void addAffixes(List<String> amountAffixes) {
        for (String affix : amountAffixes) {
            if (affixes.add(affix)) {
                Optional<String> code = CurrencyAffixes.findCode(affix);
                code.ifPresent(this::addCode);
                // A code without a known symbol stands for it, unless the amount has one, as in $5 ARS.
                if (code.isEmpty()
                        || (amountAffixes.size() == 1 && findSymbol(code.get()).isEmpty())) {
                    addWithinLimit(symbols, code.orElse(CurrencyAffixes.toSymbol(affix)));
                }
            }
        }
    }

    /** A code also counts as its symbol, so that {@code EUR} in a column contradicts {@code $} in an amount. */
    void addCode(String text) {
        if (text.equals(lastCode) || text.isBlank()) {
            return;
        }
        lastCode = text;
        String code = text.strip().toUpperCase(Locale.ROOT);
        if (code.length() == 1 && isSymbol(code.charAt(0))) {
            addSymbolOf(code);
        } else if (addWithinLimit(
                codes,
                code.substring(0, Math.min(code.length(), MAX_CODE_LENGTH)).replace("\0", ""))) {
            findSymbol(code).ifPresent(symbol -> addWithinLimit(symbols, symbol));
        }
    }

    private static Optional<String> findSymbol(String code) {
        return Optional.ofNullable(SYMBOLS_BY_CODE.get(code))
                .or(() -> Currency.getAvailableCurrencies().stream()
                        .filter(currency -> currency.getCurrencyCode().equals(code))
                        .flatMapToInt(currency -> currency.getSymbol(Locale.US).chars())
                        .filter(character -> isSymbol((char) character))
                        .mapToObj(Character::toString)
                        .findFirst());
    }

    void addAll(CurrencyCollector other) {
        other.symbols.forEach(symbol -> addWithinLimit(symbols, symbol));
        other.codes.forEach(code -> addWithinLimit(codes, code));
        affixes.addAll(other.affixes);
    }

    /** A file that writes both {@code $} and {@code US$} distinguishes two currencies. */
    String[] listSymbols() {
        Stream<String> qualifiedDollars =
                affixes.stream().filter(affix -> affix.contains("$") && affixes.contains("$"));
        return Stream.concat(symbols.stream(), qualifiedDollars).distinct().toArray(String[]::new);
    }

    String[] listCodes() {
        return codes.toArray(String[]::new);
    }

    private static boolean addWithinLimit(Set<String> names, String name) {
        return names.size() < MAX_COUNT && names.add(name);
    }

    private static boolean isSymbol(char character) {
        return Character.getType(character) == Character.CURRENCY_SYMBOL;
    }
}
