package dvdw.source.parse;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognizes the forms of a key's text. These methods run for every key, so the common forms avoid regexes. */
public final class KeySyntax {
    private static final int UUID_LENGTH = 36;
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Set<String> PLACEHOLDERS = Set.of("null", "\\n", "none", "n/a", "n.a.", "(blank)", "(null)");

    /** Case-sensitive, because Nan and Nat are names. */
    private static final Set<String> EXACT_PLACEHOLDERS = Set.of("NA", "na", "NaN", "nan", "NaT", "<NA>");

    private KeySyntax() {}

    public static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    /** Whether {@code text} consists of one or more ASCII digits. */
    public static boolean isDigits(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (!isDigit(text.charAt(index))) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    public static boolean isUuid(String text) {
        return text.length() == UUID_LENGTH
                && text.charAt(8) == '-'
                && UUID.matcher(text).matches();
    }

    /** Whether {@code text} is a UUID, or one word that starts with a letter and ends in a digit, as {@code M-41} does. */
    public static boolean isSerialCode(String text) {
        return (!text.isEmpty()
                        && Character.isLetter(text.charAt(0))
                        && isDigit(text.charAt(text.length() - 1))
                        && text.indexOf(' ') < 0)
                || isUuid(text);
    }

    /** Whether {@code text} has a digit and no space, unlike a caption. */
    public static boolean isWordWithDigit(String text) {
        int index = text.length() - 1;
        while (index >= 0 && !isDigit(text.charAt(index))) {
            index--;
        }
        return index >= 0 && text.indexOf(' ') < 0;
    }

    /** Whether the trimmed {@code text} stands for a missing value, as {@code N/A} and {@code -} do. */
    public static boolean isPlaceholder(String text) {
        return text.codePoints().noneMatch(Character::isLetterOrDigit)
                || EXACT_PLACEHOLDERS.contains(text)
                || PLACEHOLDERS.contains(text.toLowerCase(Locale.ROOT));
    }
}
