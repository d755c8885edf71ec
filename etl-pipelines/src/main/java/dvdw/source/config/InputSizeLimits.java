package dvdw.source.config;

/** Limits far above real use, beyond which a source is refused before it can exhaust the memory or the disk. */
public final class InputSizeLimits {
    public static final int MEGABYTE = 1 << 20;

    /** For a row of a text file, or one value in JSON or a workbook. Allows for a hex-encoded image. */
    public static final int MAX_ROW_CHARACTERS = 10_000_000;

    public static final int MAX_LINES_PER_ROW = 1000;
    public static final int MAX_JSON_DEPTH = 100;
    public static final int MAX_XML_DEPTH = 100;

    /** The distinct paths of elements and attributes in one XML file. */
    public static final int MAX_XML_PATHS = 10_000;

    public static final int MAX_PAGE_BYTES = 32 * MEGABYTE;

    /** For all entries of a zip, one sheet of a workbook, or a SQLite file. */
    public static final long MAX_UNCOMPRESSED_BYTES = 4000L * MEGABYTE;

    /** For the shared strings of an .xlsx workbook, which are kept in memory. */
    public static final long MAX_SHARED_STRINGS_BYTES = 150L * MEGABYTE;

    /** For each part that describes the structure of an .xlsx file, which POI parses into a DOM. */
    public static final long MAX_PACKAGE_METADATA_BYTES = 5L * MEGABYTE;

    /** An .xls workbook takes several times its size in memory. */
    public static final long MAX_XLS_BYTES = 20L * MEGABYTE;

    private InputSizeLimits() {}
}
