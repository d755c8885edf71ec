package dvdw.docs;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Renders docs/star-schema.md. Facts declare no foreign keys, so references are inferred from column name suffixes. */
record StarSchema(List<Relation> relations) {
    private record Reference(Relation from, String column, Relation dimension) {}

    String renderPage(String notice) {
        return """
                # The star schema

                %s
                ## Diagram

                Facts and bridges with all their columns, and the dimensions that they reference.
                The [data dictionary](data-dictionary.md) has the dimensions' columns.

                ```mermaid
                erDiagram
                %s%s```

                ## Bus matrix

                The dimensions of each business process. Drill across the facts on any conformed (shared) dimension.

                %s
                ## Grain

                | Table | Grain |
                | --- | --- |
                %s""".formatted(notice, renderRelationships(), renderEntities(), renderBusMatrix(), renderGrains());
    }

    private String renderRelationships() {
        return listReferences().stream()
                .map(reference -> "    " + reference.dimension().name() + " ||--o{ "
                        + reference.from().name() + " : " + reference.column() + "\n")
                .collect(joining());
    }

    private String renderEntities() {
        return findRelations("(fact|bridge)_.*").stream()
                .map(table -> table.columns().stream()
                        .map(column -> "        " + column.type().replaceAll("\\(.*", "") + " " + column.name()
                                + (column.isKey() ? " PK" : "") + "\n")
                        .collect(joining("", "    " + table.name() + " {\n", "    }\n")))
                .collect(joining());
    }

    private String renderBusMatrix() {
        List<Relation> facts = findRelations("fact_.*");
        var matrix = new StringBuilder("| Dimension | History |");
        facts.forEach(fact -> matrix.append(" `").append(fact.name()).append("` |"));
        matrix.append("\n| --- | --- |").append(" --- |".repeat(facts.size())).append('\n');
        for (Relation dimension : findRelations("dim_.*")) {
            String scdType = hasColumn(dimension, "expiry_date")
                    ? "Type 2"
                    : hasColumn(dimension, "is_deleted") ? "Type 1" : "fixed";
            matrix.append("| `")
                    .append(dimension.name())
                    .append("` | ")
                    .append(scdType)
                    .append(" |");
            facts.forEach(fact ->
                    matrix.append(' ').append(renderJoinPath(fact, dimension)).append(" |"));
            matrix.append('\n');
        }
        return matrix.toString();
    }

    /** The fact's foreign keys to the dimension or, if it has none, the bridges that connect them. */
    private String renderJoinPath(Relation fact, Relation dimension) {
        List<String> keys = findForeignKeys(fact, dimension);
        if (!keys.isEmpty()) {
            return keys.stream().collect(joining("`, `", "`", "`"));
        }
        return findRelations("bridge_.*").stream()
                .filter(bridge -> !findForeignKeys(bridge, dimension).isEmpty())
                .filter(bridge -> findRelations("dim_.*").stream()
                        .anyMatch(sharedDimension -> !findForeignKeys(bridge, sharedDimension)
                                        .isEmpty()
                                && !findForeignKeys(fact, sharedDimension).isEmpty()))
                .map(bridge -> "through `" + bridge.name() + "`")
                .collect(joining(", "));
    }

    private String renderGrains() {
        return findRelations(".*").stream()
                .map(table -> "| [`" + table.name() + "`](data-dictionary.md#dw" + table.name() + ") | "
                        + table.comment() + " |\n")
                .collect(joining());
    }

    private List<Reference> listReferences() {
        return findRelations("(fact|bridge)_.*").stream()
                .flatMap(from -> findRelations("dim_.*").stream()
                        .flatMap(dimension -> findForeignKeys(from, dimension).stream()
                                .map(key -> new Reference(from, key, dimension))))
                .toList();
    }

    private static List<String> findForeignKeys(Relation from, Relation dimension) {
        String key = dimension.columns().getFirst().name();
        return from.columns().stream()
                .map(Relation.Column::name)
                .filter(column -> column.equals(key) || column.endsWith("_" + key))
                .toList();
    }

    private static boolean hasColumn(Relation table, String name) {
        return table.columns().stream().anyMatch(column -> column.name().equals(name));
    }

    private List<Relation> findRelations(String pattern) {
        return relations.stream()
                .filter(relation ->
                        relation.schema().equals("dw") && relation.name().matches(pattern))
                .toList();
    }
}
