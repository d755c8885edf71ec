package dvdw.cli.query;

import dvdw.api.key.KeyService;
import dvdw.warehouse.Warehouse;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code query} and {@code report} have in common. */
final class ScopeOptions {
    @Option(
            names = "--month",
            order = 1,
            paramLabel = "YYYY-MM",
            converter = MonthConverter.class,
            description = "One month.")
    @Nullable
    YearMonth month;

    @Option(
            names = "--as-of",
            order = 4,
            paramLabel = "YYYY-MM-DD",
            converter = DayConverter.class,
            description =
                    "Count only what had happened by the end of this day. By default, today is the last day with a rental.")
    @Nullable
    LocalDate asOf;

    @Option(
            names = "--store",
            order = 5,
            paramLabel = "ID",
            description = "One store, by its id or code. Default: all.")
    @Nullable
    String storeKey;

    @Option(names = "--contacts", order = 7, description = "Add customers' phones and e-mail addresses.")
    boolean withContacts;

    /** Null for all stores. */
    @Nullable
    Long resolveStoreId(Warehouse warehouse) {
        return storeKey == null ? null : new KeyService(warehouse).resolveStoreId(storeKey);
    }

    static final class MonthConverter implements ITypeConverter<YearMonth> {
        @Override
        public YearMonth convert(String text) {
            return parseDate(text, YearMonth::parse, "a month, such as 2005-07");
        }
    }

    static final class DayConverter implements ITypeConverter<LocalDate> {
        @Override
        public LocalDate convert(String text) {
            return parseDate(text, LocalDate::parse, "a day, such as 2005-07-31");
        }
    }

    private static <T> T parseDate(String text, Function<String, T> parser, String expected) {
        try {
            return parser.apply(text);
        } catch (DateTimeParseException e) {
            throw new TypeConversionException("\"" + text + "\" is not " + expected + ".");
        }
    }
}
