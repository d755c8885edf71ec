package dvdw.source.file.export;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the names of its enclosing directories say about a file.
 *
 * @param tableDirectory the name, without an extension, of the directory that is named after a table
 * @param date the date so far, in a format of {@link FileNameTimeParser}, or only a year; often empty
 * @param names the names that may contain the export time, innermost first
 */
record DirectoryContext(@Nullable String tableDirectory, String date, List<String> names) {
    static final DirectoryContext EMPTY = new DirectoryContext(null, "", List.of());

    private static final Pattern PARTITION = Pattern.compile("(\\w+)=(.*)");
    private static final Pattern DATE = Pattern.compile("(?:export[ _-]?)?(\\d{4}[\\dtz _.:-]+)");
    private static final Pattern DATE_KEY =
            Pattern.compile(".*(?:date|day|month|time|hour|period|dt|ds|ts|ymd?|_at|_on)");
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

    /** A field of a date that has a directory per field. */
    private enum Field {
        MONTH("month|mm?", "\\d{4}", 1, 12, "-%02d"),
        DAY("day|dd?", "\\d{4}-\\d\\d", 1, 31, "-%02d"),
        HOUR("hour|hr|hh?", "\\d{4}-?\\d\\d-?\\d\\d", 0, 23, "t%02d5959");

        private final String keyRegex;
        private final String parentRegex;
        private final int min;
        private final int max;
        private final String format;

        Field(String keyRegex, String parentRegex, int min, int max, String format) {
            this.keyRegex = keyRegex;
            this.parentRegex = parentRegex;
            this.min = min;
            this.max = max;
            this.format = format;
        }

        Optional<String> appendTo(String date, String key, int value) {
            return (key.isEmpty() || key.matches(keyRegex)) && date.matches(parentRegex) && value >= min && value <= max
                    ? Optional.of(date + String.format(Locale.ROOT, format, value))
                    : Optional.empty();
        }
    }

    /** Whether {@code name} has Hive's form {@code key=value}. */
    static boolean isPartition(String name) {
        return PARTITION.matcher(name).matches();
    }

    /** The context within the subdirectory {@code name}, if that is a date or the next field of this date. */
    Optional<DirectoryContext> enterDate(String name) {
        // Hive percent-encodes the colons of a time.
        String lowerCaseName = name.toLowerCase(Locale.ROOT).replace("%3a", ":").replace("%20", " ");
        Matcher partition = PARTITION.matcher(lowerCaseName);
        return (partition.matches() ? parseDate(partition.group(1), partition.group(2)) : parseDate("", lowerCaseName))
                .map(newDate -> new DirectoryContext(tableDirectory, newDate, names).withName(newDate));
    }

    DirectoryContext withTableDirectory(String name) {
        return new DirectoryContext(name, date, names);
    }

    DirectoryContext withName(String name) {
        List<String> newNames = new ArrayList<>(names);
        newNames.addFirst(name);
        return new DirectoryContext(tableDirectory, date, newNames);
    }

    boolean hasOnlyYear() {
        return YEAR.matcher(date).matches();
    }

    static boolean containsDate(String name) {
        return FileNameTimeParser.findTime(name, ZoneOffset.UTC).isPresent();
    }

    private Optional<String> parseDate(String key, String value) {
        if (YEAR.matcher(value).matches()) {
            return Optional.of(value).filter(_ -> date.isEmpty() && key.matches("|year|yr|y+"));
        }
        if (value.matches(key.isEmpty() ? "\\d\\d" : "\\d\\d?")) {
            return Stream.of(Field.values())
                    .flatMap(field -> field.appendTo(date, key, Integer.parseInt(value)).stream())
                    .filter(DirectoryContext::containsDate)
                    .findFirst();
        }
        // Under another key, as in store=202401, digits alone are not a date.
        boolean mayBeDate = key.isEmpty() || DATE_KEY.matcher(key).matches() || value.contains("-");
        Matcher fullDate = DATE.matcher(value);
        return mayBeDate && fullDate.matches() && containsDate(value)
                ? Optional.of(fullDate.group(1))
                : Optional.empty();
    }
}
