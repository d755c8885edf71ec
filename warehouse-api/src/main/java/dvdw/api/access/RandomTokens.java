package dvdw.api.access;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Generates passwords and access tokens. */
public final class RandomTokens {
    private RandomTokens() {}

    /** {@code byteCount} cryptographically random bytes in lower-case hexadecimal. */
    public static String generateHex(int byteCount) {
        byte[] bytes = new byte[byteCount];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
