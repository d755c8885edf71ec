package dvdw.source.file.export;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a file's name says about its content.
 *
 * @param stem the name that identifies the table, without extensions; for a part file, that of its directory
 * @param extension that of the content, in lower case: {@code csv} for {@code payment.csv.gz}
 * @param isPart whether the file is one of the unordered parts of an export
 */
record ExportFileName(String stem, String extension, boolean isCompressed, boolean isPart) {
    /** The formats that are read sequentially, and the dumps that an error message names. */
    private static final Set<String> COMPRESSIBLE_EXTENSIONS = Set.of(
            "", "csv", "tsv", "txt", "tab", "psv", "json", "jsonl", "ndjson", "xml", "dat", "prn", "fwf", "sql", "tar");

    /** What Spark appends to a part number: a task id, a job's UUID, a file counter and a codec. */
    private static final Pattern JOB_SUFFIX = Pattern.compile(
            "(?i)(?:-tid-\\d+)?-\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}.*|\\.(?:snappy|gz|zstd|lz4)$");

    /** A name without a table: a date, or a part as Spark, Hadoop, Hive, Snowflake, Redshift or Beam names it. */
    private static final Pattern ANONYMOUS_STEM = Pattern.compile(
            "(?i)data|(?:(?:part|chunk|data)[ _.-]?(?:[rm]-)?)?(\\d[\\dtz _.:()-]*?)(?:_part_\\d+|-of-\\d+)?");

    /** @param tableDirectory the name of the enclosing directory that is named after a table */
    static ExportFileName of(String fileName, @Nullable String tableDirectory) {
        String innerName = FilenameUtils.removeExtension(fileName);
        boolean isCompressed =
                getExtension(fileName).equals("gz") && COMPRESSIBLE_EXTENSIONS.contains(getExtension(innerName));
        String contentName = isCompressed ? innerName : fileName;
        String fullStem = FilenameUtils.removeExtension(contentName);
        String stem = JOB_SUFFIX.matcher(fullStem).replaceFirst("");
        Matcher anonymous = ANONYMOUS_STEM.matcher(stem);
        boolean isPart = ParsedFileName.hasPartNumber(stem);
        if (tableDirectory != null && anonymous.matches()) {
            String number = anonymous.group(1);
            isPart = number == null || isPartNumber(number);
            stem = isPart ? tableDirectory : tableDirectory + "_" + number;
        } else if (!isPart) {
            stem = fullStem;
        }
        String extension = getExtension(contentName);
        return new ExportFileName(
                stem, extension.isEmpty() && (isCompressed || isPart) ? "csv" : extension, isCompressed, isPart);
    }

    private static boolean isPartNumber(String number) {
        return number.matches("[\\d_-]+")
                && !DirectoryContext.containsDate(number)
                && !new ParsedFileName(number, "", number).hasYearLast();
    }

    private static String getExtension(String name) {
        return FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
    }
}
