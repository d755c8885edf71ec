package dvdw.model;

import dvdw.warehouse.SqlFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tables that a load extracts, and the tables that it derives from them.
 *
 * @param declaringClass the model's SQL files are in this class's resource directory
 */
public record WarehouseModel(
        Class<?> declaringClass, List<SourceTable> sourceTables, List<TargetTable> declaredTables) {
    /** The date dimension, then the declared tables. */
    public List<TargetTable> listTargetTables() {
        return Stream.concat(Stream.of(new DateDimension()), declaredTables.stream())
                .toList();
    }

    /** The tables that the target's SQL may read. A fact may look up a key in any dimension. */
    public List<? extends TargetTable> listDependencies(TargetTable target) {
        return switch (target) {
            case DateDimension _ -> List.of();
            case Dimension dimension -> dimension.dependencies();
            case Bridge bridge -> List.of(bridge.owner(), bridge.member());
            case Fact fact ->
                listTargetTables().stream()
                        .filter(table -> table instanceof DateDimension
                                || table instanceof Dimension
                                || fact.parents().contains(table))
                        .toList();
        };
    }

    public SqlFile readSql(String fileName) {
        return SqlFile.of(declaringClass, fileName);
    }
}
