package dvdw.source.file.record;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Converts the values of binary formats to cells that have one reading under every decimal separator. */
public final class TypedCells {
    /** Above this, a double cannot represent every integer. */
    private static final double MAX_EXACT_DOUBLE = 0x1p53;

    private static final int GROUP_DIGITS = 3;

    private TypedCells() {}

    /** A fraction is not text, so it is no evidence for the decimal separator of the export's text. */
    public static Object convertDecimal(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        if (stripped.scale() <= 0) {
            return stripped.toPlainString();
        }
        // The point of 1.234 could be a grouping separator, unlike that of 1.2340.
        return stripped.scale() == GROUP_DIGITS ? stripped.setScale(GROUP_DIGITS + 1) : stripped;
    }

    /** NaN is the null of pandas. An inexact integer keeps its exponent, so that it is invalid as an id. */
    public static @Nullable Object convertDouble(double number) {
        if (Double.isNaN(number)) {
            return null;
        }
        return Math.abs(number) > MAX_EXACT_DOUBLE
                ? String.format(Locale.ROOT, "%.5E", number)
                : convertDecimal(BigDecimal.valueOf(number));
    }

    /** Uses the shortest decimal of the float, since widening 2.99f gives 2.990000009536743. */
    public static @Nullable Object convertFloat(float number) {
        return convertDouble(Double.parseDouble(Float.toString(number)));
    }

    /** Some writers store text as bytes. Other bytes become hexadecimal, so that distinct keys stay distinct. */
    public static String convertBytes(byte[] bytes) {
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.indexOf('\0') < 0 ? text : HexFormat.of().formatHex(bytes);
        } catch (CharacterCodingException e) {
            return HexFormat.of().formatHex(bytes);
        }
    }
}
