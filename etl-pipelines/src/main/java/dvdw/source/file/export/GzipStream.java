package dvdw.source.file.export;

import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** Decompresses all members of a gzip file. The JDK's stream would ignore a member with a truncated header. */
final class GzipStream extends ProxyInputStream {
    private final String fileName;
    private final long maxBytes;
    private long byteCount;

    private GzipStream(InputStream decompressed, String fileName, long maxBytes) {
        super(decompressed);
        this.fileName = fileName;
        this.maxBytes = maxBytes;
    }

    /** Reading throws a {@link Failure} if the data is damaged, or expands to over {@code maxBytes}. */
    static InputStream open(InputStream compressed, String fileName, long maxBytes) {
        try {
            return new GzipStream(
                    GzipCompressorInputStream.builder()
                            .setInputStream(compressed)
                            .setDecompressConcatenated(true)
                            .get(),
                    fileName,
                    maxBytes);
        } catch (IOException e) {
            IOUtils.closeQuietly(compressed);
            throw createFormatError(fileName);
        }
    }

    @Override
    protected void afterRead(int count) {
        byteCount += Math.max(0, count);
        if (byteCount > maxBytes) {
            throw Failure.refused(fileName + " decompresses to over " + maxBytes / InputSizeLimits.MEGABYTE
                    + " MB. Decompress it, or export it in parts.");
        }
    }

    @Override
    protected void handleIOException(IOException cause) {
        throw createFormatError(fileName);
    }

    private static Failure createFormatError(String fileName) {
        return Failure.refused(fileName + " is truncated, damaged or not a gzip file. Copy or export it again.");
    }
}
