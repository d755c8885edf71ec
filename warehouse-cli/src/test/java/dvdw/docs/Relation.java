package dvdw.docs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dvdw.warehouse.ClasspathResources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jooq.DSLContext;
import org.jooq.Record;

/** A table or view from the PostgreSQL catalog. A missing comment is the empty string. */
record Relation(
        String schema, String schemaComment, String name, boolean isView, String comment, List<Column> columns) {
    record Column(String name, String type, boolean isRequired, boolean isKey, String comment) {}

    static List<Relation> fetchAll(DSLContext warehouse) {
        return warehouse.fetch(ClasspathResources.readText(Relation.class, "columns.sql")).stream()
                .collect(groupingBy(
                        row -> getEscapedText(row, "schema_name") + "." + getEscapedText(row, "table_name"),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(Relation::of)
                .toList();
    }

    private static Relation of(List<Record> rows) {
        Record first = rows.getFirst();
        return new Relation(
                getEscapedText(first, "schema_name"),
                getEscapedText(first, "schema_comment"),
                getEscapedText(first, "table_name"),
                first.get("is_view", boolean.class),
                getEscapedText(first, "table_comment"),
                rows.stream()
                        .map(row -> new Column(
                                getEscapedText(row, "column_name"),
                                getEscapedText(row, "type"),
                                row.get("is_required", boolean.class),
                                row.get("is_key", boolean.class),
                                getEscapedText(row, "comment")))
                        .toList());
    }

    private static String getEscapedText(Record row, String column) {
        return Objects.toString(row.get(column), "").replace("|", "\\|");
    }

    String getQualifiedName() {
        return schema + "." + name;
    }
}
