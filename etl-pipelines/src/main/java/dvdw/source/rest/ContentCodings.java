package dvdw.source.rest;

import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decompresses a response body (RFC 9110, section 8.4). */
final class ContentCodings {
    static final String ACCEPTED = "gzip";

    private ContentCodings() {}

    /** The header lists the codings in the order in which they were applied. */
    static byte[] decode(byte[] body, HttpHeaders headers, String extractName) throws IOException {
        String codings = String.join(",", headers.allValues("Content-Encoding")).toLowerCase(Locale.ROOT);
        byte[] decoded = body;
        for (String coding : List.of(codings.split(",", -1)).reversed()) {
            decoded = switch (coding.strip()) {
                case "", "identity" -> decoded;
                case "gzip", "x-gzip" ->
                    readWithinLimit(new GZIPInputStream(new ByteArrayInputStream(decoded)), extractName);
                case "deflate" ->
                    readWithinLimit(new InflaterInputStream(new ByteArrayInputStream(decoded)), extractName);
                default ->
                    throw Failure.usage(
                            extractName + " has an unsupported Content-Encoding. Configure the API to send gzip,"
                                    + " deflate or uncompressed responses.");
            };
        }
        return decoded;
    }

    private static byte[] readWithinLimit(InputStream stream, String extractName) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(InputSizeLimits.MAX_PAGE_BYTES + 1);
            requireWithinLimit(bytes.length, extractName);
            return bytes;
        }
    }

    static void requireWithinLimit(int byteCount, String extractName) {
        if (byteCount > InputSizeLimits.MAX_PAGE_BYTES) {
            throw Failure.refused(
                    extractName + " is larger than " + InputSizeLimits.MAX_PAGE_BYTES / InputSizeLimits.MEGABYTE
                            + " MB. Configure a smaller page size.");
        }
    }
}
