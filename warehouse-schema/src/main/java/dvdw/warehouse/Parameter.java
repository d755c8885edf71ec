package dvdw.warehouse;

/** An input that the caller of a service can set. Each front end has its own syntax for it. */
public enum Parameter {
    HOME,
    DATABASE_URL,

    PROFILED_SOURCE,
    APPEND,
    ACCEPTED_CHECKS,
    AS_OF,
    DELETIONS,
    SNAPSHOT,
    ENCODING,
    DATE_ORDER,
    DECIMAL_SEPARATOR,

    MONTH,
    METRIC_AS_OF,
    CATEGORY_LEVEL,
    CONTACTS,
    OUTPUT_PATH,

    JOB_PARAMETER,

    SEED,
    RENTAL_COUNT,
    DAY_COUNT,
    ADVANCE_DAYS,

    PORT,
    BIND_ADDRESS
}
