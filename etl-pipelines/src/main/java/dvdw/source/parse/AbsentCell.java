package dvdw.source.parse;

/** The cell of a field that is absent from a row. Unlike an empty cell, it never overwrites a stored value. */
public enum AbsentCell {
    INSTANCE
}
