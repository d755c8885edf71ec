package dvdw.source.file.fixed;

import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.warehouse.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Infers the widths of aligned text. A boundary is a position that is blank in the header and in every later line.
 *
 * @param settingName the setting that an error recommends
 * @param isColumnName whether a text is the name of one of the table's columns
 */
public record WidthInference(ExportFile file, Charset encoding, String settingName, Predicate<String> isColumnName) {
    private static final int MAX_SEARCHED_LINES = 50;
    private static final int MAX_HEADER_LENGTH = 10_000;
    private static final int MAX_WORDS_PER_NAME = 4;

    /** A range of code point positions, with an exclusive end. */
    private record Span(int start, int end) {
        boolean contains(Span other) {
            return start <= other.start && other.end <= end;
        }

        boolean isOneSpaceBefore(Span other) {
            return other.start - end == 1;
        }
    }

    /** A header line, with the spans of the table's column names in it. */
    private record HeaderLine(String line, List<Span> names) {
        String getText(Span span) {
            return line.codePoints()
                    .skip(span.start)
                    .limit(span.end - span.start)
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString()
                    .strip();
        }

        long countNames(Span span) {
            return names.stream().filter(span::contains).count();
        }
    }

    /** Empty if no line names two columns. Throws if the boundaries are ambiguous. */
    public Optional<FixedWidthGrid> inferGrid() {
        try (BufferedReader lines = file.openLineReader(encoding)) {
            HeaderLine header = parseHeader("");
            BitSet values = new BitSet();
            boolean hasTab = false;
            long lineNumber = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                HeaderLine candidate = ++lineNumber <= MAX_SEARCHED_LINES && line.length() <= MAX_HEADER_LENGTH
                        ? parseHeader(line)
                        : header;
                if (candidate.names.size() > header.names.size()) {
                    // The preceding lines are titles.
                    header = candidate;
                    values.clear();
                    hasTab = false;
                } else if (!FixedWidthGrid.DECORATION.matcher(line).matches()) {
                    markOccupiedPositions(line, values);
                    hasTab |= line.indexOf('\t') >= 0;
                }
            }
            if (header.names.size() < 2) {
                return Optional.empty();
            }
            if (hasTab) {
                throw createAmbiguityError("a line contains a tab");
            }
            return Optional.of(new FixedWidthGrid(file, encoding, toWidths(findColumns(header, values))));
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        }
    }

    private HeaderLine parseHeader(String line) {
        HeaderLine header = new HeaderLine(line, new ArrayList<>());
        BitSet occupied = new BitSet();
        markOccupiedPositions(line, occupied);
        List<Span> words = listSpans(occupied);
        int first = 0;
        while (first < words.size()) {
            int wordCount = countNameWords(header, words.subList(first, words.size()));
            if (wordCount > 0) {
                header.names.add(new Span(words.get(first).start, words.get(first + wordCount - 1).end));
            }
            first += Math.max(1, wordCount);
        }
        return header;
    }

    /** The number of words in the longest column name at the start of {@code words}, or 0. */
    private int countNameWords(HeaderLine header, List<Span> words) {
        int wordCount = 0;
        for (int last = 0; last < Math.min(words.size(), MAX_WORDS_PER_NAME); last++) {
            if (last > 0 && !words.get(last - 1).isOneSpaceBefore(words.get(last))) {
                break;
            }
            if (isColumnName.test(header.getText(new Span(words.getFirst().start, words.get(last).end)))) {
                wordCount = last + 1;
            }
        }
        return wordCount;
    }

    private List<Span> findColumns(HeaderLine header, BitSet values) {
        BitSet occupied = (BitSet) values.clone();
        markOccupiedPositions(header.line, occupied);
        header.names.forEach(name -> occupied.set(name.start, name.end));
        List<Span> spans = listSpans(occupied);
        // Spans that are one column are joined by marking the space between them.
        for (int index = 0; index < spans.size(); index++) {
            Span span = spans.get(index);
            if (header.getText(span).isEmpty()) {
                boolean joinsPrevious = index > 0 && spans.get(index - 1).isOneSpaceBefore(span);
                boolean joinsNext = index + 1 < spans.size() && span.isOneSpaceBefore(spans.get(index + 1));
                if (joinsPrevious == joinsNext) {
                    throw createAmbiguityError("the text at position " + (span.start + 1) + " is under no column name");
                }
                occupied.set(joinsPrevious ? span.start - 1 : span.end);
            } else if (index > 0 && isSplitName(header, spans.get(index - 1), span, values)) {
                occupied.set(span.start - 1);
            }
        }
        List<Span> columns = listSpans(occupied);
        for (Span column : columns) {
            String name = header.getText(column);
            if (name.isEmpty() || name.contains("  ") || header.countNames(column) > 1) {
                throw createAmbiguityError("no blank position separates the values under \""
                        + ColumnMatcher.formatList(List.of(name.replaceAll(" +", " "))) + "\"");
            }
        }
        return columns;
    }

    /** Whether two spans are the words of one name, such as {@code Is Deleted} above values of one character. */
    private boolean isSplitName(HeaderLine header, Span left, Span right, BitSet values) {
        long nameCount = header.countNames(left) + header.countNames(right);
        String text = header.getText(new Span(left.start, right.end));
        boolean isOneEmpty = values.get(left.start, left.end).isEmpty()
                != values.get(right.start, right.end).isEmpty();
        if (!isOneEmpty || nameCount > 1 || !text.equals(header.getText(left) + " " + header.getText(right))) {
            return false;
        }
        if (nameCount == 1) {
            throw createAmbiguityError("\"" + text + "\" may be one column or two");
        }
        return true;
    }

    private static List<Integer> toWidths(List<Span> columns) {
        List<Integer> widths = new ArrayList<>();
        int start = 0;
        for (Span next : columns.subList(1, columns.size())) {
            widths.add(next.start - start);
            start = next.start;
        }
        // The last column is unbounded, so that no line is mistaken for a padded one.
        widths.add(InputSizeLimits.MAX_ROW_CHARACTERS);
        return widths;
    }

    private static void markOccupiedPositions(String line, BitSet occupied) {
        int position = 0;
        for (int index = 0; index < line.length(); index++) {
            char next = line.charAt(index);
            if (!Character.isLowSurrogate(next)) {
                if (next != ' ') {
                    occupied.set(position);
                }
                position++;
            }
        }
    }

    private static List<Span> listSpans(BitSet positions) {
        List<Span> spans = new ArrayList<>();
        for (int start = positions.nextSetBit(0); start >= 0; start = positions.nextSetBit(spans.getLast().end)) {
            spans.add(new Span(start, positions.nextClearBit(start)));
        }
        return spans;
    }

    private Failure createAmbiguityError(String problem) {
        return Failure.refused(file.name() + " looks like fixed-width text, but its columns are ambiguous: " + problem
                + ". List their widths in dvdw.yaml, as " + settingName + " of the source, such as [6, 19, 8].");
    }
}
