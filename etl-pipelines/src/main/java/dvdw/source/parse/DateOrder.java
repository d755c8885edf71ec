package dvdw.source.parse;

/** The order of the fields in a date such as 01/02/03. */
public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    /** Ambiguous only with a two-digit year. */
    YEAR_FIRST
}
