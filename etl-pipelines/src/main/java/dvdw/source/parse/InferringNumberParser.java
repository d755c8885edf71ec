package dvdw.source.parse;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the numbers of one extract, and infers their {@link DecimalSeparator} at the first ambiguous one. */
final class InferringNumberParser {
    private final String extractName;
    private final FormatInference<DecimalSeparator> inference;
    private final Supplier<Stream<InferringNumberParser>> exportParsers;
    private volatile @Nullable DecimalSeparator separator;

    InferringNumberParser(
            String extractName,
            Optional<DecimalSeparator> configuredSeparator,
            ValueSampler sampler,
            Supplier<Stream<InferringNumberParser>> exportParsers) {
        this.extractName = extractName;
        this.inference = new FormatInference<>(DecimalSeparator.class, NumberParser::findValidSeparators, 0, sampler);
        this.exportParsers = exportParsers;
        this.separator = configuredSeparator.orElse(null);
    }

    long parseInteger(String text, long maxValue) throws ValueParseException {
        long value = NumberParser.parseUnscaled(text, 0);
        return value != NumberParser.NO_FAST_PATH && value <= maxValue
                ? value
                : NumberParser.toInteger(parseDecimal(text), maxValue);
    }

    BigDecimal parseAmount(String text) throws ValueParseException {
        long cents = NumberParser.parseUnscaled(text, 2);
        String number = text;
        if (cents == NumberParser.NO_FAST_PATH) {
            number = CurrencyAffixes.stripAffixes(text);
            cents = NumberParser.parseUnscaled(number, 2);
        }
        return cents != NumberParser.NO_FAST_PATH
                ? BigDecimal.valueOf(cents, 2)
                : NumberParser.toAmount(parseDecimal(number));
    }

    private BigDecimal parseDecimal(String text) throws ValueParseException {
        BigDecimal withPoint = NumberParser.parseDecimal(text, DecimalSeparator.POINT);
        BigDecimal withComma = NumberParser.parseDecimal(text, DecimalSeparator.COMMA);
        if (withPoint != null) {
            boolean isAmbiguous = withComma != null && withComma.compareTo(withPoint) != 0;
            if (!isAmbiguous || resolveSeparator(text) == DecimalSeparator.POINT) {
                return withPoint;
            }
        }
        if (withComma == null) {
            throw new ValueParseException("is not a number");
        }
        return withComma;
    }

    private DecimalSeparator resolveSeparator(String ambiguousText) {
        DecimalSeparator resolved = separator;
        if (resolved == null) {
            resolved = inference
                    .inferFormat(exportParsers.get().map(other -> other.inference))
                    .orElseThrow(() -> Failure.refused(
                                    extractName + ": the separator in \"" + ambiguousText
                                            + "\" may be a decimal or a thousands separator, and the other numbers do not determine which.")
                            .withRemedy("Set the decimal separator to point or comma", Parameter.DECIMAL_SEPARATOR));
            separator = resolved;
        }
        return resolved;
    }
}
