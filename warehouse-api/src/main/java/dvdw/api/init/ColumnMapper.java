package dvdw.api.init;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.RentalPeriod;
import dvdw.source.profile.ColumnProfile;
import dvdw.source.profile.TableProfile;
import java.util.List;

/** Fills one table's draft from one profile. It maps a column only if exactly one source column fits. */
record ColumnMapper(TableProfile profile, TableDraft draft) {
    ColumnMapper(TableProfile profile, SourceTable table) {
        this(profile, new TableDraft(table, profile.getName()));
    }

    List<ColumnProfile> findColumns(ColumnRole role) {
        return profile.getColumns().stream().filter(role::matches).toList();
    }

    /** Maps each source column that has the name of a model column. */
    ColumnMapper mapEqualNames() {
        for (var modelColumn : draft.table().columns()) {
            profile.getColumns().stream()
                    .filter(column -> ColumnMatcher.normalizeName(column.name())
                            .equals(ColumnMatcher.normalizeName(modelColumn.name())))
                    .findFirst()
                    .ifPresent(column -> draft.columns().put(modelColumn.name(), List.of(column)));
        }
        return this;
    }

    /** Uses the first of the {@code roles} that any column has. Several such columns are an open question. */
    ColumnMapper map(String modelColumn, ColumnRole... roles) {
        for (ColumnRole role : roles) {
            List<ColumnProfile> candidates = findColumns(role);
            if (candidates.size() == 1) {
                return mapTo(modelColumn, candidates);
            }
            if (candidates.size() > 1) {
                return ask(
                        modelColumn,
                        candidates.stream().map(ColumnProfile::name).collect(joining(" or ", "", "?")));
            }
        }
        return this;
    }

    /** The first mapping or question of a model column is final. Does nothing if {@code columns} is empty. */
    ColumnMapper mapTo(String modelColumn, List<ColumnProfile> columns) {
        if (!columns.isEmpty() && !isDecided(modelColumn)) {
            draft.columns().put(modelColumn, columns);
        }
        return this;
    }

    ColumnMapper ask(String modelColumn, String question) {
        if (!isDecided(modelColumn)) {
            draft.openQuestions().put(modelColumn, question);
        }
        return this;
    }

    /** Adds a question for each required column that is still unmapped. */
    TableDraft finish() {
        draft.table().columns().stream()
                .filter(column -> column.requirement() != Column.Requirement.OPTIONAL)
                .filter(column -> !(hasPeriodColumn() && RentalPeriod.COLUMNS.contains(column.name())))
                .forEach(column -> ask(column.name(), "required, but no column fits"));
        return draft;
    }

    private boolean hasPeriodColumn() {
        return profile.getColumns().stream()
                .anyMatch(column -> RentalPeriod.isPeriodColumn(draft.table(), column.name()));
    }

    private boolean isDecided(String modelColumn) {
        return draft.columns().containsKey(modelColumn) || draft.openQuestions().containsKey(modelColumn);
    }
}
