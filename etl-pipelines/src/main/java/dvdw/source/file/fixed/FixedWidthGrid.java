package dvdw.source.file.fixed;

import dvdw.extract.file.Grid;
import dvdw.source.file.export.ExportFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/**
 * Scans text whose columns have fixed widths.
 *
 * @param widths in characters or, in a line that has their sum as its length only in bytes, in bytes
 */
public record FixedWidthGrid(ExportFile file, Charset encoding, List<Integer> widths) implements Grid {
    /** A blank line, a horizontal rule, or the row count that database clients print. */
    static final Pattern DECORATION =
            Pattern.compile("[-=+\\s\\x1a]*+|\\(\\d++ rows?( affected)?\\) *+|\\d++ rows? selected\\. *+");

    @Override
    public void scan(Visitor visitor) {
        int totalWidth = widths.stream().mapToInt(Integer::intValue).sum();
        try (BufferedReader lines = file.openLineReader(encoding)) {
            boolean isPadded = true;
            String nextLine = lines.readLine();
            for (long lineNumber = 1; nextLine != null; lineNumber++) {
                String line = nextLine;
                nextLine = lines.readLine();
                if (DECORATION.matcher(line).matches()) {
                    continue;
                }
                int length = line.codePointCount(0, line.length());
                boolean isFull = length >= totalWidth || line.getBytes(encoding).length == totalWidth;
                if (length > totalWidth
                        && !line.substring(line.offsetByCodePoints(0, totalWidth))
                                .isBlank()) {
                    visitor.malformed(lineNumber, "has " + length + " characters, but the widths total " + totalWidth);
                } else if (nextLine == null && lineNumber > 1 && isPadded && !isFull && !file.endsWithLineBreak()) {
                    visitor.malformed(lineNumber, "is truncated at the end of the file");
                } else if (!visitor.row(
                        lineNumber, splitLine(line, length, isPadded && isFull && length < totalWidth))) {
                    return;
                }
                isPadded = isFull;
            }
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        }
    }

    private String[] splitLine(String line, int codePointCount, boolean countsBytes) {
        if (countsBytes) {
            byte[] bytes = line.getBytes(encoding);
            return splitUnits(bytes.length, (start, end) -> new String(bytes, start, end - start, encoding));
        }
        if (codePointCount == line.length()) {
            return splitUnits(codePointCount, line::substring);
        }
        int[] codePoints = line.codePoints().toArray();
        return splitUnits(codePointCount, (start, end) -> new String(codePoints, start, end - start));
    }

    private String[] splitUnits(int length, BiFunction<Integer, Integer, String> slicer) {
        String[] cells = new String[widths.size()];
        int start = 0;
        for (int index = 0; index < cells.length; index++) {
            int end = Math.min(length, start + widths.get(index));
            cells[index] = slicer.apply(start, end).strip();
            start = end;
        }
        return cells;
    }
}
