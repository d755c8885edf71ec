package dvdw.source.file.export;

import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** One file of an export. */
public final class ExportFile {
    private final Supplier<Path> pathSupplier;
    private final String name;
    private final ExportFileName parsedName;
    private final List<String> containers;
    private final boolean isLocation;
    private @Nullable Path path;
    private @Nullable String digest;

    ExportFile(
            Supplier<Path> pathSupplier,
            String name,
            ExportFileName parsedName,
            List<String> containers,
            boolean isLocation) {
        this.pathSupplier = pathSupplier;
        this.name = name;
        this.parsedName = parsedName;
        this.containers = containers;
        this.isLocation = isLocation;
    }

    /** The local file, which may be compressed. The first call downloads a remote one. */
    public synchronized Path path() {
        if (path == null) {
            path = pathSupplier.get();
        }
        return path;
    }

    /** The path relative to the source's location, such as {@code 2024-03-01/payment.csv}. */
    public String name() {
        return name;
    }

    /** The name that identifies the table, without extensions. A part file takes it from its directory. */
    public String stem() {
        return parsedName.stem();
    }

    /** The extension of the content, in lower case: {@code csv} for {@code payment.csv.gz}. */
    public String extension() {
        return parsedName.extension();
    }

    /** Whether this is one of the unordered parts of an export. */
    public boolean isPart() {
        return parsedName.isPart();
    }

    /** Whether the source's location is this file. */
    public boolean isLocation() {
        return isLocation;
    }

    /** The names of the enclosing directories and zip that may contain the export time, innermost first. */
    public List<String> containers() {
        return containers;
    }

    /** The content, decompressed if this is a gzip file. */
    public InputStream openStream() throws IOException {
        InputStream in = Files.newInputStream(path());
        return parsedName.isCompressed() ? GzipStream.open(in, name, InputSizeLimits.MAX_UNCOMPRESSED_BYTES) : in;
    }

    /** Decodes the file in the charset of its byte-order mark, else in {@code encoding}. Malformed input throws. */
    public Reader openReader(Charset encoding) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(openStream())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : encoding;
        return new InputStreamReader(bytes, charset.newDecoder());
    }

    public BufferedReader openLineReader(Charset encoding) throws IOException {
        return new BufferedReader(new LineLengthLimiter(openReader(encoding)), 1 << 16);
    }

    public boolean endsWithLineBreak() throws IOException {
        try (InputStream in = openStream()) {
            // Two bytes, for UTF-16.
            in.skipNBytes(Math.max(0, getContentSize() - 2));
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).matches("(?s).?[\\r\\n]\\x00?");
        }
    }

    private long getContentSize() throws IOException {
        if (!parsedName.isCompressed()) {
            return Files.size(path());
        }
        try (InputStream in = openStream()) {
            return in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** The size and two independent 32-bit checksums. SHA-256 would add 20% to the time of staging a file. */
    public synchronized String getDigest() {
        return digest == null ? computeDigestFrom(path()) : digest;
    }

    /** Sets the digest to that of {@code content}: this file, or a snapshot of it. */
    public synchronized String computeDigestFrom(Path content) {
        Checksum crc32 = new CRC32();
        Checksum crc32c = new CRC32C();
        try (InputStream in = Files.newInputStream(content)) {
            long size = new CheckedInputStream(new CheckedInputStream(in, crc32), crc32c)
                    .transferTo(OutputStream.nullOutputStream());
            digest = size + "-" + HexFormat.of().toHexDigits(crc32.getValue() << 32 | crc32c.getValue());
            return digest;
        } catch (IOException e) {
            throw createReadError(e);
        }
    }

    public Failure createReadError(Exception cause) {
        return Failure.failed(name() + " could not be read (" + cause.getClass().getSimpleName()
                + "). Check that the file is complete, and that you have read permission.");
    }

    public Failure createReadError(IOException cause, Charset encoding) {
        return cause instanceof CharacterCodingException ? createEncodingError(encoding) : createReadError(cause);
    }

    public Failure createEncodingError(Charset encoding) {
        return Failure.refused(name() + " is not " + encoding + " text.")
                .withRemedy(
                        "Save it as UTF-8, or set its encoding, such as windows-1252, GBK or UTF-16LE",
                        Parameter.ENCODING);
    }

    public Failure createRowLengthError() {
        return Failure.refused(
                name() + " has a row or a value of over " + InputSizeLimits.MAX_ROW_CHARACTERS / 1_000_000
                        + " million characters. Export it without its long columns.");
    }

    /** Throws for an overlong line before {@code readLine} exhausts the heap with it. */
    private final class LineLengthLimiter extends FilterReader {
        private long lineLength;

        LineLengthLimiter(Reader reader) {
            super(reader);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            int lineStart = offset + count;
            while (lineStart > offset && buffer[lineStart - 1] != '\n' && buffer[lineStart - 1] != '\r') {
                lineStart--;
            }
            lineLength = lineStart > offset ? offset + count - lineStart : lineLength + count;
            if (lineLength > InputSizeLimits.MAX_ROW_CHARACTERS) {
                throw createRowLengthError();
            }
            return count;
        }
    }
}
