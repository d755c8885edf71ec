package dvdw.source.file.record;

import java.util.List;

/** An open file that contains one or more {@link RecordGrid}s. */
public interface RecordFile extends AutoCloseable {
    /** The grids that may be tables. Those that no table uses are reported as skipped. */
    List<? extends RecordGrid> listGrids();

    /** The grids that contain the rows of one table. */
    List<? extends RecordGrid> findGrids(TableCriteria table);

    @Override
    default void close() {}
}
