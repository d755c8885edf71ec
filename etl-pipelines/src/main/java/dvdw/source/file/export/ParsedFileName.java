package dvdw.source.file.export;

import dvdw.source.config.ColumnMatcher;
import dvdw.source.spi.ExportLabel;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The components of the name of a file or a sheet, such as {@code Rental_2024-03-01}.
 *
 * @param subject the component that may name a table
 * @param suffix the date or number that distinguishes exports and their parts; often empty
 */
public record ParsedFileName(String fullName, String subject, String suffix) {
    private static final Pattern DATE_LAST = Pattern.compile("(.*?)(?:[ _.-]p)?([ _.(-]*\\d[\\dtz _.:()-]*)");
    private static final Pattern DATE_FIRST = Pattern.compile("(\\d{4}[\\d_.-]*)[ _-](\\D+)");
    private static final Pattern DATABASE_PREFIX = Pattern.compile("^((sakila|pagila|dvdrental|public)[ _.-])+");
    private static final Pattern YEAR_LAST = Pattern.compile(
            "\\D*(\\d\\d?\\D\\d\\d?\\D\\d\\d(\\d\\d)?|\\d\\d?\\D\\d{4}|(?!(19|20)\\d\\d(0\\d|1[0-2]))\\d{4}20\\d\\d)(\\D.*)?");
    private static final Pattern COMPACT_DATE = Pattern.compile("^(\\D*\\d{4})(\\d\\d)(\\d\\d)");
    private static final Pattern STORE_NUMBER =
            Pattern.compile("(?:^|[ _.-])(?:store|shop|branch|till)[ _-]?(\\d{1,3})(?:$|[ _.-])");
    private static final Pattern PART_NUMBER = Pattern.compile(
            "(?i)[ _.-](?:(?:part|chunk)[ _.-]?(?:[rm]-)?|(?=\\d+-of-\\d))(\\d{1,5})(?:-?of-?\\d+)?(?=$|[ _.-])");
    private static final Pattern COPY_NUMBER = Pattern.compile("\\((\\d{1,3})\\)");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    public static ParsedFileName of(String name) {
        String lowerCaseName =
                DATABASE_PREFIX.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceFirst("");
        Matcher part = PART_NUMBER.matcher(lowerCaseName);
        if (part.find()) {
            String number = part.group(1);
            ParsedFileName remainder = of(part.replaceFirst(""));
            return new ParsedFileName(name, remainder.subject, remainder.suffix + " #" + number);
        }
        Matcher store = STORE_NUMBER.matcher(lowerCaseName);
        if (store.find() && store.replaceFirst("").matches(".*\\p{L}.*")) {
            String number = store.reset().results().findFirst().orElseThrow().group(1);
            ParsedFileName remainder = of(store.replaceFirst("_").replaceAll("^_|_$", ""));
            return new ParsedFileName(name, remainder.subject, remainder.suffix + " #" + number);
        }
        Matcher dateFirst = DATE_FIRST.matcher(lowerCaseName);
        if (dateFirst.matches()) {
            return new ParsedFileName(name, dateFirst.group(2), dateFirst.group(1));
        }
        Matcher dateLast = DATE_LAST.matcher(lowerCaseName);
        return dateLast.matches()
                ? new ParsedFileName(name, dateLast.group(1), dateLast.group(2))
                : new ParsedFileName(name, lowerCaseName, "");
    }

    static boolean hasPartNumber(String name) {
        return PART_NUMBER.matcher(name).find();
    }

    /** The name of a sheet of this file, with the suffixes of both. */
    public ParsedFileName withSheet(String sheetName) {
        String sheetSuffix = of(sheetName).suffix;
        return new ParsedFileName(
                sheetName, sheetName, sheetSuffix.equals(suffix) ? suffix : suffix + " " + sheetSuffix);
    }

    public boolean matchesTable(String tableName) {
        String expected = ColumnMatcher.normalizeName(tableName);
        String actual = ColumnMatcher.normalizeName(subject);
        return actual.equals(expected)
                || actual.equals(expected + "s")
                || actual.equals(expected + "es")
                || actual.equals(expected.replaceFirst("y$", "ies"))
                || ColumnMatcher.normalizeName(fullName).equals(expected);
    }

    /** Whether the table's name is one of the words of the name, as in {@code payments_north}. */
    public boolean containsTableName(String tableName) {
        return Stream.of(subject.split("[^\\p{L}]+"))
                .anyMatch(word -> new ParsedFileName(word, word, "").matchesTable(tableName));
    }

    /** A date such as 01-03-2024 has an ambiguous field order, so it cannot order exports. */
    public boolean hasYearLast() {
        return YEAR_LAST.matcher(suffix).matches();
    }

    /** Takes the export time from this name, else from {@code containers}: the enclosing names, innermost first. */
    public ExportLabel toLabel(List<String> containers, ZoneId zone) {
        Matcher copy = COPY_NUMBER.matcher(suffix);
        return new ExportLabel(
                Stream.concat(Stream.of(hasYearLast() ? "" : suffix), containers.stream())
                        .flatMap(name -> FileNameTimeParser.findTime(name, zone).stream())
                        .findFirst(),
                copy.find() ? Integer.parseInt(copy.group(1)) : 0);
    }

    /** A key that sorts the oldest first: an empty suffix, then by each number of the suffix. */
    public String getSortKey() {
        return NUMBER.matcher(COMPACT_DATE.matcher(suffix).replaceFirst("$1-$2-$3-"))
                .results()
                .map(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group())
                .reduce("", String::concat);
    }
}
