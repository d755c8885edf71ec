package dvdw.extract.file;

import java.nio.file.Path;

/**
 * An additional file format with one table per file, discovered by {@link java.util.ServiceLoader}. It only splits a
 * file into text cells: headers, types and invalid rows are handled as for CSV.
 */
public interface FileFormat {
    /** In lower case, without the dot. A built-in extension cannot be overridden. */
    String extension();

    Grid open(Path file);
}
