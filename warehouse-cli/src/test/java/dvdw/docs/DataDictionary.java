package dvdw.docs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Renders docs/data-dictionary.md from the schema's comments. */
record DataDictionary(List<Relation> relations) {
    String renderPage(String notice) {
        var page = new StringBuilder("# Data dictionary\n\n" + notice + """

                Every table and view, from the comments in the database. Key columns are in bold.
                The metrics' functions are described by `./dvdw query`.
                """);
        for (String schema : relations.stream().map(Relation::schema).distinct().toList()) {
            List<Relation> schemaRelations = relations.stream()
                    .filter(relation -> relation.schema().equals(schema))
                    .toList();
            page.append("\n## ").append(schema).append("\n\n");
            page.append(schemaRelations.getFirst().schemaComment()).append('\n');
            schemaRelations.stream()
                    .filter(relation -> !isListedOnly(relation))
                    .forEach(table -> page.append(renderSection(table)));
            page.append(renderNameList(schemaRelations.stream()
                    .filter(DataDictionary::isListedOnly)
                    .toList()));
        }
        return page.toString();
    }

    /** Staging views and superseded_* tables repeat the staging tables' columns, so their columns are omitted. */
    static boolean isListedOnly(Relation relation) {
        return (relation.isView() && relation.schema().equals("staging"))
                || relation.name().startsWith("superseded_");
    }

    private String renderSection(Relation table) {
        Optional<Relation> template = findTemplate(table);
        String columns = table.columns().stream()
                .filter(column -> template.filter(
                                templateTable -> templateTable.columns().contains(column))
                        .isEmpty())
                .map(column -> "| " + (column.isKey() ? "**`" + column.name() + "`**" : "`" + column.name() + "`")
                        + " | " + column.type() + (column.isRequired() ? ", not null" : "")
                        + " | " + column.comment() + " |\n")
                .collect(joining());
        return "\n### " + table.getQualifiedName() + "\n\n" + table.comment()
                + template.map(templateTable -> " It also has the columns of [" + templateTable.getQualifiedName()
                                + "](#" + templateTable.schema() + templateTable.name() + ").")
                        .orElse("")
                + "\n\n| Column | Type | Meaning |\n| --- | --- | --- |\n" + columns;
    }

    /** The template with the most columns among those whose columns the table includes. */
    private Optional<Relation> findTemplate(Relation table) {
        return relations.stream()
                .filter(other ->
                        other.name().endsWith("_template") && !table.name().endsWith("_template"))
                .filter(template -> table.columns().containsAll(template.columns()))
                .reduce((left, other) -> left.columns().size() > other.columns().size() ? left : other);
    }

    private static String renderNameList(List<Relation> listedRelations) {
        return listedRelations.isEmpty()
                ? ""
                : listedRelations.stream()
                        .map(relation -> "| `" + relation.name() + "` | " + relation.comment() + " |\n")
                        .collect(joining(
                                "", "\n### With a staging table's columns\n\n| Name | Content |\n| --- | --- |\n", ""));
    }
}
