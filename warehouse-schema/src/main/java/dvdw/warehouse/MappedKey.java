package dvdw.warehouse;

/**
 * A natural key that the key map translated. Two sources' local keys may have the same code, but never the same id.
 *
 * @param code the key as its source writes it
 */
public record MappedKey(long id, String code) {
    @Override
    public String toString() {
        return code;
    }
}
