package dvdw.staging.changelog;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ReadOptions;
import dvdw.source.config.SourceSettings;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Applies the {@code values} setting to text that was staged without it, and whose files may no longer exist. */
public record ValueRemapper(DSLContext transaction) {
    public void remap(SourceSettings source) {
        for (SourceTable table : source.tables()) {
            ReadOptions options = source.getTableSettings(table).options();
            table.listValueColumns().stream()
                    .filter(column -> column.type() == Column.Type.TEXT
                            && options.values().containsKey(column.name()))
                    .forEach(column -> remapColumn(new ChangeLogTable(table), column.name(), options));
        }
    }

    private void remapColumn(ChangeLogTable changeLog, String name, ReadOptions options) {
        Field<String> column = DSL.field(DSL.name(name), String.class);
        // A value that is also a replacement may have been replaced already.
        Set<String> replacements =
                Set.copyOf(options.values().getOrDefault(name, Map.of()).values());
        for (String value : transaction
                .selectDistinct(column)
                .from(changeLog.getName())
                .where(column.isNotNull())
                .fetch(column)) {
            Object replacement = options.mapValue(name, value);
            if (!replacements.contains(value) && !value.equals(replacement)) {
                transaction
                        .update(DSL.table(changeLog.getName()))
                        .set(column, (String) replacement)
                        .where(column.eq(value))
                        .execute();
            }
        }
    }
}
