package dvdw.source.file.excel;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.ZipPackagePart;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;

/**
 * The zip entries of an .xlsx file, as POI reads them. POI's own source rejects a highly compressible sheet as a zip
 * bomb, unless a JVM-wide setting is changed. This one limits each entry's uncompressed size instead.
 */
final class XlsxArchive extends ZipFileZipEntrySource {
    /** The relationships of sheets and drawings: unused, and with many hyperlinks too large for POI's XML parser. */
    private static final Pattern NESTED_RELATIONSHIPS =
            Pattern.compile(".+/.+/_rels/(?!workbook)[^/]+", Pattern.CASE_INSENSITIVE);

    private final ExportFile file;

    XlsxArchive(ExportFile file) throws IOException {
        super(ZipFile.builder().setPath(file.path()).get());
        this.file = file;
    }

    @Override
    public Enumeration<? extends ZipArchiveEntry> getEntries() {
        return Collections.enumeration(Collections.list(super.getEntries()).stream()
                .filter(entry -> !NESTED_RELATIONSHIPS.matcher(entry.getName()).matches())
                .toList());
    }

    /** Called by POI, for the content types, relationships and properties. */
    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
        return openEntry(entry, InputSizeLimits.MAX_PACKAGE_METADATA_BYTES);
    }

    InputStream openPart(PackagePart part, long maxBytes) throws IOException {
        return openEntry(((ZipPackagePart) part).getZipArchive(), maxBytes);
    }

    /** The stream ends at the entry's declared size, so that a false declaration cannot bypass {@code maxBytes}. */
    private InputStream openEntry(ZipArchiveEntry entry, long maxBytes) throws IOException {
        if (entry.getSize() > maxBytes) {
            throw Workbook.createSizeLimitError(file);
        }
        return BoundedInputStream.builder()
                .setInputStream(super.getInputStream(entry))
                .setMaxCount(entry.getSize())
                .get();
    }
}
