package dvdw.source.jdbc;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** Converts MySQL's binary keys to text. Decoding arbitrary bytes as UTF-8 would make different keys equal. */
final class BinaryKeys {
    private static final int UUID_LENGTH = 16;
    private static final Pattern PADDED_ASCII = Pattern.compile("[ -~]*+\\x00*+");

    private BinaryKeys() {}

    /** ASCII text as it is, else 16 bytes as a UUID, else hexadecimal digits after {@code 0x}. */
    static String formatKey(byte[] key) {
        String text = new String(key, StandardCharsets.ISO_8859_1);
        if (PADDED_ASCII.matcher(text).matches()) {
            return text;
        }
        var buffer = ByteBuffer.wrap(key);
        return key.length == UUID_LENGTH
                ? new UUID(buffer.getLong(), buffer.getLong()).toString()
                : "0x" + HexFormat.of().formatHex(key);
    }
}
