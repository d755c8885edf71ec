package dvdw.source.file.csv;

import dvdw.extract.file.Grid;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scans delimited text. A quoted value may span lines, so an unbalanced quote could consume the following rows. Here
 * it invalidates only its own row: the lines that were read ahead are pushed back.
 */
public record CsvRowScanner(ExportFile file, Charset encoding, char delimiter) implements Grid {
    public static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

    /** An integer, a code such as {@code M-00041}, or a UUID. */
    private static final Pattern ID =
            Pattern.compile("\"?(?:(?:[A-Z]{1,8}[-_/]?)?\\d+|\\p{XDigit}{8}-[-\\p{XDigit}]{27})\"?");

    @Override
    public boolean isDelimited() {
        return true;
    }

    @Override
    public void scan(Visitor visitor) {
        try (BufferedReader lines = file.openLineReader(encoding)) {
            new Cursor(lines).scanRows(visitor);
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        }
    }

    private final class Cursor {
        private final BufferedReader lines;
        private final Deque<String> pushbackLines = new ArrayDeque<>();
        private final CsvTokenizer tokenizer = new CsvTokenizer(delimiter);
        private long lineNumber;
        private int previousWidth;

        Cursor(BufferedReader lines) {
            this.lines = lines;
        }

        void scanRows(Visitor visitor) throws IOException {
            for (String line = readLine(); line != null; line = readLine()) {
                long startLine = lineNumber;
                if (startLine == 1 && line.indexOf('\0') >= 0) {
                    throw file.createEncodingError(encoding);
                }
                String[] cells = tokenizer.splitLine(line);
                if (cells == null) {
                    cells = readMultilineRow(line);
                }
                if (cells == null) {
                    visitor.malformed(startLine, "has a quote that is not closed");
                    continue;
                }
                if (cells.length < previousWidth && ID.matcher(cells[0]).matches() && isTruncated()) {
                    visitor.malformed(startLine, "is truncated at the end of the file");
                    return;
                }
                previousWidth = cells.length > 1 ? cells.length : previousWidth;
                if (!visitor.row(startLine, cells)) {
                    return;
                }
            }
        }

        /** Returns null, and pushes the following lines back, if they do not close the quote of {@code firstLine}. */
        private String @Nullable [] readMultilineRow(String firstLine) throws IOException {
            List<String> rowLines = new ArrayList<>(List.of(firstLine));
            long length = firstLine.length();
            for (String line = readLine(); line != null; line = readLine()) {
                rowLines.add(line);
                length += line.length();
                if (!isValidContinuation(line)
                        || isSeparateRow(line, firstLine)
                        || rowLines.size() > InputSizeLimits.MAX_LINES_PER_ROW
                        || length > InputSizeLimits.MAX_ROW_CHARACTERS) {
                    break;
                }
                if (!tokenizer.endsInsideQuotes(line, true)) {
                    return tokenizer.splitRow(String.join("\n", rowLines));
                }
            }
            for (int index = rowLines.size() - 1; index > 0; index--) {
                pushbackLines.push(rowLines.get(index));
                lineNumber--;
            }
            return null;
        }

        /** A closing quote precedes a delimiter or the end of the line. Any other quote opens a new value. */
        private boolean isValidContinuation(String line) {
            String unescaped = line.replace("\"\"", "");
            int quoteIndex = unescaped.indexOf('"');
            int end = unescaped.indexOf(delimiter, quoteIndex);
            return quoteIndex < 0
                    || unescaped
                            .substring(quoteIndex + 1, end < 0 ? unescaped.length() : end)
                            .isBlank();
        }

        /**
         * Whether {@code line} is a complete row with an id, or both lines have over half of a row's cells and {@code
         * line} has an id at the index of the first id of {@code firstLine}.
         */
        private boolean isSeparateRow(String line, String firstLine) {
            String[] cells = tokenizer.splitRow(line);
            if (cells.length == previousWidth
                    && line.chars().filter(character -> character == '"').count() % 2 == 0) {
                return Arrays.stream(cells).anyMatch(ID.asMatchPredicate());
            }
            String[] firstCells = tokenizer.splitRow(firstLine);
            int commonWidth = Math.min(cells.length, firstCells.length);
            return commonWidth > Math.max(1, previousWidth / 2)
                    && IntStream.range(0, commonWidth)
                            .filter(index -> ID.matcher(firstCells[index]).matches())
                            .limit(1)
                            .anyMatch(index -> ID.matcher(cells[index]).matches());
        }

        private boolean isTruncated() throws IOException {
            String next = pushbackLines.isEmpty() ? lines.readLine() : pushbackLines.pop();
            if (next != null) {
                pushbackLines.push(next);
            }
            return next == null && !file.endsWithLineBreak();
        }

        private @Nullable String readLine() throws IOException {
            String line = pushbackLines.isEmpty() ? lines.readLine() : pushbackLines.pop();
            if (line != null) {
                lineNumber++;
            }
            return line;
        }
    }
}
