package dvdw.api.rejects;

import java.util.Locale;

/** What happened to the source row of an error log entry. */
public enum RejectKind {
    /** The row was not loaded. */
    REJECTED,
    /** The row was loaded without one invalid optional value. */
    VALUE_DROPPED,
    /** A later row with the same key and update timestamp was loaded instead. */
    CONFLICT;

    static RejectKind fromCode(String code) {
        return valueOf(code.toUpperCase(Locale.ROOT));
    }

    /** The value of {@code etl.error_log.kind}. */
    public String getCode() {
        return name().toLowerCase(Locale.ROOT);
    }
}
