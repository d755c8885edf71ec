package dvdw.staging.key;

/**
 * A set of keys in which equal codes identify the same row.
 *
 * @param entity the source table that the keys identify
 * @param scope the scope of a source's local keys, or {@link #SHARED_SCOPE}
 */
record KeyDomain(String entity, String scope) {
    static final String SHARED_SCOPE = "";

    boolean isShared() {
        return scope.equals(SHARED_SCOPE);
    }
}
