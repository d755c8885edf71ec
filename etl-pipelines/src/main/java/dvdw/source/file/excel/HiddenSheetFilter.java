package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A hidden sheet is often an outdated copy, so it is read only if no other sheet or file contains its table. */
public final class HiddenSheetFilter {
    private HiddenSheetFilter() {}

    /**
     * Returns the sheets to read, by name.
     *
     * @param tableFinder finds the table that a sheet contains, from the sheet's name and cells
     * @param hasOtherFile whether another file of the export is named after the table
     * @param warnings receives the decision on each hidden sheet that contains a table
     */
    public static Map<String, Grid> selectSheets(
            Workbook workbook,
            BiFunction<String, Grid, Optional<SourceTable>> tableFinder,
            Predicate<SourceTable> hasOtherFile,
            Consumer<String> warnings) {
        Map<String, Grid> selected = new LinkedHashMap<>(workbook.getSheets());
        workbook.getSheets().forEach((name, grid) -> {
            Optional<SourceTable> table = workbook.isHidden(name) ? tableFinder.apply(name, grid) : Optional.empty();
            if (table.isEmpty()) {
                return;
            }
            boolean hasVisibleSheet = workbook.getSheets().entrySet().stream()
                    .anyMatch(other -> !workbook.isHidden(other.getKey())
                            && tableFinder
                                    .apply(other.getKey(), other.getValue())
                                    .equals(table));
            String tableName = table.get().name();
            if (hasVisibleSheet || hasOtherFile.test(table.get())) {
                selected.remove(name);
                warnings.accept(
                        "hidden sheet " + name + " was skipped, as another sheet or file contains " + tableName + ".");
            } else {
                warnings.accept("hidden sheet " + name + " is read, as no visible sheet contains " + tableName + ".");
            }
        });
        return selected;
    }
}
