package dvdw.source.parse;

/** The decimal separator, which decides whether 1.250 is a fraction or an integer with a grouping separator. */
public enum DecimalSeparator {
    POINT,
    COMMA
}
