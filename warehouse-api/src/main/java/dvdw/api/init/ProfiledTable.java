package dvdw.api.init;

import dvdw.source.profile.ColumnProfile;
import java.util.List;

/**
 * The profile of one file, sheet or database table.
 *
 * @param rowCount the profiled rows, which are the first ones of a large table
 */
public record ProfiledTable(String name, int rowCount, List<ColumnProfile> columns) {}
