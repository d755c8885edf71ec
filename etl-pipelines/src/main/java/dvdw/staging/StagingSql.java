package dvdw.staging;

import dvdw.bulk.BinaryCopy;
import dvdw.model.SourceTable;
import dvdw.staging.change.ChangeAppender;
import dvdw.staging.change.ChangeDetector;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.deletion.DeletionDetector;
import dvdw.staging.landing.CopySink;
import dvdw.warehouse.SqlFile;
import java.util.List;
import java.util.regex.Pattern;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** A table's staging statements, for display. A value that only a running load knows is shown as {@code :name}. */
public record StagingSql(SourceTable table) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z_]+)}");

    public SQL buildCopyStatement() {
        return DSL.raw(BinaryCopy.buildStatement(
                new ChangeLogTable(table).getLandingTableName(), CopySink.listColumns(table)));
    }

    public List<SQL> listChangeStatements() {
        var changeLog = new ChangeLogTable(table);
        return List.of(
                render(changeLog.readSql(ChangeDetector.class, "changed_keys.sql")),
                render(changeLog
                        .readSql(ChangeDetector.class, "classify_changes.sql")
                        .with("compared_rows", render(changeLog.readSql(ChangeDetector.class, "compare_rows.sql")))),
                render(changeLog.readSql(ChangeDetector.class, "log_key_collisions.sql")),
                render(changeLog.readSql(ChangeDetector.class, "log_conflicts.sql")),
                render(changeLog.buildAppend(ChangeAppender.APPENDED_ROWS)),
                render(ChangeAppender.buildSupersedeForClassifiedRows(changeLog)));
    }

    public List<SQL> listDeletionStatements() {
        var changeLog = new ChangeLogTable(table);
        return List.of(
                render(changeLog.readSql(DeletionDetector.class, "missing_rows.sql")),
                render(changeLog.readSql(DeletionDetector.class, "classify_missing.sql")),
                render(changeLog.buildAppend("classified_missing")),
                render(changeLog.buildSupersedeForKeys("missing_row")));
    }

    private SQL render(SqlFile statement) {
        var changeLog = new ChangeLogTable(table);
        SqlFile file = statement
                .with("incoming", DSL.raw(changeLog.getLandingTableName()))
                .with("baseline", DSL.raw(changeLog.getLatestViewName()));
        for (var placeholder : PLACEHOLDER.matcher(file.text()).results().toList()) {
            String name = placeholder.group(1);
            if (!file.parts().containsKey(name)) {
                file = file.with(name, DSL.raw(":" + name));
            }
        }
        return file.toSql();
    }
}
