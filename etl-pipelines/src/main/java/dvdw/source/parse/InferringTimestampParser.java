package dvdw.source.parse;

import dvdw.model.Column;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the timestamps of one extract, and infers their {@link DateOrder} at the first ambiguous one. */
final class InferringTimestampParser {
    private static final Pattern NUMERIC_DATE_START = Pattern.compile("\\d\\d?[-/.]\\h?\\d");

    private final String extractName;
    private final boolean isOrderConfigured;
    private final ZoneId zone;
    private final LocalDate dayZero;
    private final FormatInference<DateOrder> inference;
    private final Supplier<Stream<InferringTimestampParser>> exportParsers;
    private volatile @Nullable DateOrder dateOrder;

    InferringTimestampParser(
            String extractName,
            Optional<DateOrder> configuredOrder,
            ZoneId zone,
            LocalDate dayZero,
            ValueSampler sampler,
            Supplier<Stream<InferringTimestampParser>> exportParsers) {
        this.extractName = extractName;
        this.isOrderConfigured = configuredOrder.isPresent();
        this.zone = zone;
        this.dayZero = dayZero;
        // One unambiguous date is sufficient, because parsing fails at any date that contradicts it.
        this.inference = new FormatInference<>(DateOrder.class, InferringTimestampParser::findValidOrders, 1, sampler);
        this.exportParsers = exportParsers;
        this.dateOrder = configuredOrder.orElse(null);
    }

    /** The orders in which {@code text} is a valid date; an empty set if it is no evidence for an order. */
    static Set<DateOrder> findValidOrders(Column.Type type, String text) {
        if (!type.isTime()) {
            return Set.of();
        }
        String value = CellPadding.stripPadding(text);
        TimestampScanner fields = TimestampScanner.scan(value);
        if (fields == null && NUMERIC_DATE_START.matcher(value).lookingAt()) {
            fields = TimestampScanner.scan(
                    ZonedText.of(TimestampRewriter.rewriteText(value)).localText());
        }
        return fields == null || fields.startsWithFullYear() ? Set.of() : fields.findValidOrders();
    }

    /** Returns null for a zero date. */
    @Nullable
    RawTimestamp parseTimestamp(String text) throws ValueParseException {
        TimestampScanner fields = TimestampScanner.scan(text);
        if (fields != null) {
            return toTimestamp(fields, fields.startsWithFullYear(), text);
        }
        fields = TimestampScanner.scan(TimestampNormalizer.toIso(text, dayZero));
        return fields != null ? toTimestamp(fields, true, text) : parseRewritten(text);
    }

    private @Nullable RawTimestamp parseRewritten(String text) throws ValueParseException {
        ZonedText zoned = ZonedText.of(TimestampRewriter.rewriteText(text));
        TimestampScanner fields = TimestampScanner.scan(zoned.localText());
        boolean isYearFirst = fields == null || fields.startsWithFullYear();
        if (fields == null) {
            fields = TimestampScanner.scan(TimestampNormalizer.toIso(zoned.localText(), dayZero));
        }
        if (fields == null) {
            throw new ValueParseException("is not a date");
        }
        RawTimestamp local = toTimestamp(fields, isYearFirst, text);
        return local == null ? null : zoned.applyZone(local, zone);
    }

    private @Nullable RawTimestamp toTimestamp(TimestampScanner fields, boolean isYearFirst, String text)
            throws ValueParseException {
        if (fields.isZero()) {
            return null;
        }
        LocalDate date = isYearFirst ? fields.toDate(DateOrder.YEAR_FIRST) : resolveDate(fields, text);
        if (date == null) {
            throw new ValueParseException("is not a date");
        }
        return fields.toTimestamp(date);
    }

    private @Nullable LocalDate resolveDate(TimestampScanner fields, String text) {
        DateOrder order = dateOrder;
        LocalDate date = order == null ? null : fields.toDate(order);
        if (date != null || isOrderConfigured) {
            return date;
        }
        Set<DateOrder> validOrders = fields.findValidOrders();
        if (validOrders.isEmpty()) {
            return null;
        }
        if (order != null) {
            String orderName = order.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw createAmbiguityError("other dates are written " + orderName + ", but \"" + text + "\" is not");
        }
        DateOrder firstOrder = validOrders.iterator().next();
        if (validOrders.size() == 1) {
            dateOrder = firstOrder;
        } else if (validOrders.stream().map(fields::toDate).distinct().count() > 1) {
            dateOrder = inference
                    .inferFormat(exportParsers.get().map(other -> other.inference))
                    .orElseThrow(() -> createAmbiguityError(
                            "the date \"" + text + "\" is ambiguous, and the other dates do not determine the order"));
            return resolveDate(fields, text);
        }
        return fields.toDate(firstOrder);
    }

    private Failure createAmbiguityError(String problem) {
        return Failure.refused(extractName + ": " + problem + ".")
                .withRemedy("Set the date order to day-first, month-first or year-first", Parameter.DATE_ORDER);
    }
}
