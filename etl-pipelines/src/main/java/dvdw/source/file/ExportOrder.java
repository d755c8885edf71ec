package dvdw.source.file;

import dvdw.model.SourceTable;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.spi.ExportLabel;
import dvdw.warehouse.Failure;
import java.util.Comparator;
import java.util.List;

/** Orders the files of a source by table, and those of one table from oldest to newest. */
final class ExportOrder {
    private ExportOrder() {}

    /** Refuses two files of one table whose names do not determine their order. */
    static List<TableFile> sortFiles(List<TableFile> files, List<SourceTable> tables) {
        List<TableFile> sorted = files.stream()
                .sorted(Comparator.comparingInt((TableFile file) -> tables.indexOf(file.getTable()))
                        .thenComparing(TableFile::label, ExportLabel.ORDER)
                        .thenComparing(file -> file.parsedName().getSortKey()))
                .toList();
        for (int index = 1; index < sorted.size(); index++) {
            TableFile older = sorted.get(index - 1);
            TableFile newer = sorted.get(index);
            if (older.getTable().equals(newer.getTable()) && isOrderAmbiguous(older, newer)) {
                String tableName = older.getTable().name();
                throw Failure.refused(older.name() + " and " + newer.name() + " both contain " + tableName
                        + ", and their names do not show which is newer. Remove one, or name them like " + tableName
                        + "_2024-03-01.");
            }
        }
        return sorted;
    }

    private static boolean isOrderAmbiguous(TableFile older, TableFile newer) {
        boolean isOrderedByDirectory =
                !older.file().containers().equals(newer.file().containers())
                        && !older.label().time().equals(newer.label().time());
        if (isOrderedByDirectory) {
            return false;
        }
        // Each job that appends to a directory numbers its parts from zero.
        boolean areParts = older.file().isPart() && newer.file().isPart();
        ParsedFileName olderName = older.parsedName();
        ParsedFileName newerName = newer.parsedName();
        return (!areParts && olderName.getSortKey().equals(newerName.getSortKey()))
                || olderName.hasYearLast()
                || newerName.hasYearLast();
    }
}
