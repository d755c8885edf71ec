package dvdw.source.file.parquet;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses Parquet pages. The library's own factory needs Hadoop for gzip, and does not limit a page's size. */
final class PageDecompressors implements CompressionCodecFactory {
    private final String fileName;
    private final long maxBytes;

    /** The sum of the largest page of each column chunk of the current row group. */
    private long reservedBytes;

    PageDecompressors(String fileName, long maxBytes) {
        this.fileName = fileName;
        this.maxBytes = maxBytes;
    }

    /** The library calls this once per column chunk. */
    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            private int largestSize;

            @Override
            public BytesInput decompress(BytesInput page, int uncompressedSize) throws IOException {
                reserveBytes(Math.max(0, uncompressedSize - largestSize));
                largestSize = Math.max(largestSize, uncompressedSize);
                return BytesInput.from(decompressPage(codec, page.toInputStream(), uncompressedSize));
            }

            @Override
            public void decompress(ByteBuffer page, int compressedSize, ByteBuffer output, int uncompressedSize) {
                throw new UnsupportedOperationException("Pages are not read into direct buffers");
            }

            @Override
            public void release() {}
        };
    }

    private void reserveBytes(int byteCount) {
        reservedBytes += byteCount;
        if (reservedBytes > maxBytes) {
            throw Failure.refused(fileName + " has pages that decompress to over "
                    + maxBytes / InputSizeLimits.MEGABYTE + " MB, a quarter of the heap, for one row. Export it with"
                    + " smaller row groups, such as 100,000 rows, or raise -Xmx in JAVA_OPTS.");
        }
    }

    private byte[] decompressPage(CompressionCodecName codec, InputStream page, int size) throws IOException {
        byte[] bytes = new byte[size];
        // A page of nulls may have no compressed bytes at all.
        if (size > 0) {
            try (InputStream in = openStream(codec, page, size)) {
                IOUtils.readFully(in, bytes);
            }
        }
        return bytes;
    }

    private InputStream openStream(CompressionCodecName codec, InputStream page, int size) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> page;
            case SNAPPY -> new SnappyCompressorInputStream(page, Math.min(size, InputSizeLimits.MEGABYTE));
            case GZIP -> new GZIPInputStream(page);
            case ZSTD -> new ZstdInputStreamNoFinalizer(page);
            case LZ4_RAW -> new BlockLZ4CompressorInputStream(page);
            case LZO, BROTLI, LZ4 ->
                throw Failure.refused(fileName + " is compressed with " + codec
                        + ", which is not supported. Export it with snappy, gzip or zstd.");
        };
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("Parquet files are only read");
    }

    /** Call at the end of a row group. */
    @Override
    public void release() {
        reservedBytes = 0;
    }
}
