package dvdw.source.file.record;

import java.util.List;

/** Identifies one table of a source among the grids of a file. */
public interface TableCriteria {
    /** Whether the file is named after the table. */
    boolean matchesFile();

    boolean matchesName(String gridName);

    /** Whether {@code gridName} is the name of any table of the source. */
    boolean matchesAnyTable(String gridName);

    /** The source's names of all the table's columns. */
    List<String> listColumnNames();

    boolean hasKey(RecordGrid grid);

    long countMatchingColumns(RecordGrid grid);
}
