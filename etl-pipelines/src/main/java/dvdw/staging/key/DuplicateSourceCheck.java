package dvdw.staging.key;

import static dvdw.schema.etl.Tables.EXPORT;
import static dvdw.schema.etl.Tables.KEY_SCOPE;

import dvdw.model.SourceTable;
import dvdw.source.config.SourceSettings;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.Failure;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Detects a source that was both renamed and moved, whose facts would be loaded again in another scope. */
public record DuplicateSourceCheck(DSLContext sql, SourceSettings source) {
    /** The rows of {@code extractIds} must be in the landing table. */
    public void refuseDuplicateFacts(SourceTable table, List<Integer> extractIds) {
        if (table.findEventTime().isEmpty()
                || !sql.fetchExists(KEY_SCOPE, KEY_SCOPE.ENTITY.eq(table.name()))
                || sql.fetchExists(EXPORT, EXPORT.TABLE_NAME.eq(table.name()), EXPORT.SOURCE_NAME.eq(source.name()))) {
            return;
        }
        Record duplicate = sql.fetchOne(new ChangeLogTable(table)
                .readSql(getClass(), "first_duplicate_fact.sql")
                .with("extract_ids", extractIds.toArray(Integer[]::new))
                .with(
                        "other_sources",
                        source.otherSources().stream()
                                .map(SourceSettings.OtherSource::name)
                                .toArray(String[]::new))
                .toSql());
        if (duplicate != null) {
            throw Failure.refused("The source " + source.name() + " repeats facts that were loaded from "
                    + duplicate.get("source_name") + ", such as " + table.name() + " " + duplicate.get("code")
                    + ". With local_keys they would be counted twice. Nothing was published."
                    + "\nIf it is the same source, declare it in dvdw.yaml with its earlier name and local_keys; if that"
                    + " was not declared, without local_keys.");
        }
    }
}
