package dvdw.quality;

import static java.util.stream.Collectors.joining;

import dvdw.warehouse.Failure;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses a check file: header comments of the form {@code -- key: value}, then one query. */
final class CheckFile {
    private static final Pattern HEADER_FIELD =
            Pattern.compile("(dimension|severity|threshold|advice) *:(.*)", Pattern.CASE_INSENSITIVE);
    private static final Pattern TRAILING_SEMICOLON = Pattern.compile(";(\\s*+--[^\\n]*+)*+\\s*+$");

    private final String origin;
    private final Map<String, String> header = new HashMap<>();
    /** Advice continues on the following lines, up to a blank line or another key. */
    private String lastKey = "";

    private CheckFile(String origin) {
        this.origin = origin;
    }

    static Check parse(String fileName, String origin, String text) {
        String name = fileName.substring(0, fileName.length() - ".sql".length());
        return new CheckFile(origin).parseText(name, text.replace("\uFEFF", ""));
    }

    private Check parseText(String name, String text) {
        text.lines()
                .map(String::strip)
                .takeWhile(line -> line.isEmpty() || line.startsWith("--"))
                .forEach(line -> parseComment(line.replaceFirst("^-+", "").strip()));
        return new Check(
                name,
                origin,
                header.getOrDefault("summary", "Rows that fail " + name + "."),
                parseEnum("dimension", Check.QualityDimension.values()),
                parseEnum("severity", Check.Severity.values()),
                parseThreshold(text.contains(Check.THRESHOLD_PLACEHOLDER)),
                getRequiredValue("advice", "the action to take if the check fails"),
                TRAILING_SEMICOLON.matcher(text).replaceFirst(""));
    }

    private void parseComment(String comment) {
        Matcher field = HEADER_FIELD.matcher(comment);
        if (field.matches()) {
            lastKey = field.group(1).toLowerCase(Locale.ROOT);
            header.put(lastKey, field.group(2).strip());
        } else if (comment.isEmpty()) {
            lastKey = "";
        } else if (lastKey.equals("advice")) {
            header.merge(lastKey, comment, (start, rest) -> (start + " " + rest).strip());
        } else {
            header.putIfAbsent("summary", comment);
        }
    }

    private <E extends Enum<E>> E parseEnum(String key, E[] constants) {
        String expected = Stream.of(constants).map(CheckResult::formatOutcome).collect(joining(", ", "one of ", ""));
        String value = getRequiredValue(key, expected);
        return Stream.of(constants)
                .filter(constant -> constant.name().equalsIgnoreCase(value))
                .findAny()
                .orElseThrow(() -> createHeaderError(key, expected));
    }

    private BigDecimal parseThreshold(boolean isInQuery) {
        String value = header.getOrDefault("threshold", isInQuery ? "" : "0");
        if (!value.matches("\\d+(\\.\\d+)?")) {
            throw createHeaderError("threshold", "a non-negative number");
        }
        return new BigDecimal(value);
    }

    private String getRequiredValue(String key, String expected) {
        String value = header.getOrDefault(key, "");
        if (value.isEmpty()) {
            throw createHeaderError(key, expected);
        }
        return value;
    }

    private Failure createHeaderError(String key, String expected) {
        return Failure.usage(
                origin + " requires a header line \"-- " + key + ": ...\" above its query, with " + expected + ".");
    }
}
