package dvdw.source.parse;

/** Text that is not a valid value of its type. The message completes a sentence: {@code amount "x" is not a number}. */
public final class ValueParseException extends Exception {
    private static final long serialVersionUID = 1;

    public ValueParseException(String message) {
        // No stack trace, since one invalid file can throw a million of these.
        super(message, null, false, false);
    }
}
