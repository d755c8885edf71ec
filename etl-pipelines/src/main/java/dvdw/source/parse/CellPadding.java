package dvdw.source.parse;

/** Removes whitespace, invisible characters, and the quotes that make a spreadsheet keep a value as text. */
final class CellPadding {
    private CellPadding() {}

    static String stripPadding(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && (isPadding(text.charAt(start)) || text.startsWith("=\"", start))) {
            start++;
        }
        while (end > start && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isPadding(char character) {
        return character <= ' '
                || character == '\''
                || character == '"'
                || (character > '~'
                        && (Character.isSpaceChar(character) || Character.getType(character) == Character.FORMAT));
    }
}
