package dvdw.source.file.excel;

import dvdw.source.file.export.ExportFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;

/**
 * Finds the merged ranges of an .xlsx sheet. They are stored after the rows, but needed while the rows are streamed, so
 * this is a separate pass. It searches the XML as text, because parsing it twice would double the time of a read.
 */
final class XlsxMergeScanner {
    private static final int CHUNK_BYTES = 1 << 16;

    /** Longer than a {@code mergeCell} tag, so that a tag on the boundary of two chunks is found. */
    private static final int OVERLAP_BYTES = 512;

    /** Starts with a literal, which lets the matcher skip most characters. */
    private static final Pattern MERGE_CELL = Pattern.compile("mergeCell(?<=<(?:\\w{1,32}:)?mergeCell)\\s[^>]*?"
            + "ref\\s*=\\s*[\"']\\$?([A-Z]{1,3})\\$?(\\d{1,7}):\\$?[A-Z]{1,3}\\$?(\\d{1,7})[\"']");

    private XlsxMergeScanner() {}

    static MergedCells scanSheet(InputStream sheet, Charset charset, ExportFile file) throws IOException {
        MergedCells.Builder ranges = new MergedCells.Builder(file);
        byte[] chunk = new byte[CHUNK_BYTES];
        String previousTail = "";
        for (int length; (length = sheet.readNBytes(chunk, 0, chunk.length)) > 0; ) {
            int tailBytes = Math.min(length, OVERLAP_BYTES);
            String tail = new String(chunk, length - tailBytes, tailBytes, charset);
            // Every range comes after the last cell, so if the tail has a cell, no range precedes the tail.
            if (!tail.contains("</c>") || tail.contains("mergeCell")) {
                Matcher tag = MERGE_CELL.matcher(previousTail + new String(chunk, 0, length, charset));
                while (tag.find()) {
                    ranges.addRange(
                            CellReference.convertColStringToIndex(tag.group(1)),
                            Integer.parseInt(tag.group(2)),
                            Integer.parseInt(tag.group(3)));
                }
            }
            previousTail = tail;
        }
        return ranges.build();
    }
}
