package dvdw.source.file.export;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;

/**
 * Decodes the entry names of one zip. A name with neither the UTF-8 flag nor a Unicode Path field is IBM437 by the
 * specification, but macOS writes UTF-8 there, and Chinese Windows writes GBK.
 *
 * @param undeclaredCharset the charset of such names
 */
record ZipEntryNames(Charset undeclaredCharset) {
    /** The two bytes of a common Chinese character. In IBM437, nearly all such pairs are box-drawing characters. */
    private static final Pattern GB2312_BYTES = Pattern.compile("[\\xB0-\\xF7][\\xA1-\\xFE]");

    /** Code points below this take at most two bytes in UTF-8. */
    private static final int THREE_BYTE_START = 0x800;

    static ZipEntryNames of(List<ZipArchiveEntry> entries) {
        String latin1Names = entries.stream()
                .filter(entry -> !hasDeclaredCharset(entry))
                .map(entry -> new String(entry.getRawName(), StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining("/"));
        byte[] bytes = latin1Names.getBytes(StandardCharsets.ISO_8859_1);
        boolean isGbk = GB2312_BYTES.matcher(latin1Names).find() && isValidIn(Charset.forName("GBK"), bytes);
        if (isValidIn(StandardCharsets.UTF_8, bytes)
                && !(isGbk && mixesAlphabets(new String(bytes, StandardCharsets.UTF_8)))) {
            return new ZipEntryNames(StandardCharsets.UTF_8);
        }
        return new ZipEntryNames(Charset.forName(isGbk ? "GBK" : "IBM437"));
    }

    private static boolean hasDeclaredCharset(ZipArchiveEntry entry) {
        return entry.getGeneralPurposeBit().usesUTF8ForNames()
                || entry.getNameSource() == ZipArchiveEntry.NameSource.UNICODE_EXTRA_FIELD;
    }

    private static boolean isValidIn(Charset charset, byte[] bytes) {
        return Arrays.equals(new String(bytes, charset).getBytes(charset), bytes);
    }

    /** Some GBK is valid UTF-8 too: 影片 ("film") decodes to one Cyrillic and one Latin letter. */
    private static boolean mixesAlphabets(String text) {
        return text.codePoints()
                        .filter(codePoint -> codePoint > Byte.MAX_VALUE
                                && codePoint < THREE_BYTE_START
                                && Character.isLetter(codePoint))
                        .mapToObj(Character.UnicodeScript::of)
                        .distinct()
                        .count()
                > 1;
    }

    /** With slashes as separators, and with the accents that macOS stores separately composed. */
    String decodeName(ZipArchiveEntry entry) {
        String name = hasDeclaredCharset(entry) ? entry.getName() : new String(entry.getRawName(), undeclaredCharset);
        return Normalizer.normalize(name, Normalizer.Form.NFC).replace('\\', '/');
    }
}
