package dvdw.api.init;

import dvdw.model.SourceTable;
import dvdw.source.profile.ColumnProfile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The proposed mapping of one table of the model.
 *
 * @param columns the source columns of each model column; several form a composite key
 * @param openQuestions for each model column that the user must map, what is unclear
 */
record TableDraft(
        SourceTable table, String from, Map<String, List<ColumnProfile>> columns, Map<String, String> openQuestions) {
    TableDraft(SourceTable table, String from) {
        this(table, from, new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    List<ColumnProfile> getColumns(String modelColumn) {
        return columns.getOrDefault(modelColumn, List.of());
    }
}
