package dvdw.cli.monitor;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats values for the rows of {@code status} and {@code rejects}. Timestamps have PostgreSQL's text format. */
record CellFormatter(ZoneId zone) {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .appendOffset("+HH:mm:ss", "+00")
            .toFormatter(Locale.ROOT);

    @Nullable
    String formatTimestamp(@Nullable Instant timestamp) {
        return timestamp == null ? null : TIMESTAMP.format(timestamp.atZone(zone));
    }

    @Nullable
    String formatTimestampToSecond(@Nullable Instant timestamp) {
        return timestamp == null ? null : formatTimestamp(timestamp.truncatedTo(ChronoUnit.SECONDS));
    }

    static String formatConstant(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static @Nullable String getFirstLine(@Nullable String text) {
        return text == null ? null : text.split("\n", 2)[0];
    }
}
