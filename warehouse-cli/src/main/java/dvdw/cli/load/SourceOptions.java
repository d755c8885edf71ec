package dvdw.cli.load;

import dvdw.api.load.ReadOverrides;
import dvdw.api.load.SourceSelection;
import dvdw.source.config.ReadOptions;
import dvdw.source.parse.DateOrder;
import dvdw.source.parse.DecimalSeparator;
import dvdw.warehouse.Failure;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code load} that select the sources and override their read options in {@code dvdw.yaml}. */
final class SourceOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "SOURCE",
            description = "A directory, a file, a zip, a JDBC or REST URL, or the name of a source in dvdw.yaml.")
    private @Nullable String nameOrLocation;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text files, such as GBK or windows-1252. Default: UTF-8.")
    private @Nullable String encoding;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "day-first, month-first or year-first, if every date in the export is ambiguous.")
    private @Nullable String dateOrder;

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "The decimal separator, if every number in the export is ambiguous, as 1.250 is.")
    private @Nullable DecimalSeparator decimalSeparator;

    @Option(
            names = "--delimiter",
            paramLabel = "CHARACTER",
            description = "The field delimiter, if it is not a comma, semicolon, tab or pipe.")
    private @Nullable String delimiter;

    @Option(
            names = "--snapshot",
            negatable = true,
            description = "Each file contains every row, so a missing row was deleted; or it does not.")
    private @Nullable Boolean isSnapshot;

    SourceSelection toSelection() {
        var overrides = new ReadOverrides(
                parseOption("--encoding", encoding, Charset::forName, "an encoding such as UTF-8, GBK or windows-1252"),
                parseOption(
                        "--date-order",
                        dateOrder,
                        SourceOptions::parseDateOrder,
                        "day-first, month-first or year-first"),
                Optional.ofNullable(decimalSeparator),
                parseOption("--delimiter", delimiter, ReadOptions::parseDelimiter, "one character, or the word tab"),
                Optional.ofNullable(isSnapshot));
        return (nameOrLocation == null ? SourceSelection.ALL_DECLARED : SourceSelection.of(nameOrLocation))
                .withOverrides(overrides);
    }

    private static DateOrder parseDateOrder(String text) {
        return DateOrder.valueOf(text.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    private static <T> Optional<T> parseOption(
            String option, @Nullable String value, Function<String, T> parser, String expected) {
        try {
            return Optional.ofNullable(value).map(parser);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(option + " \"" + value + "\" is not valid. It must be " + expected + ".");
        }
    }
}
