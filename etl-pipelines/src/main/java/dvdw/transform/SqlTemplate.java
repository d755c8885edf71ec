package dvdw.transform;

import static java.util.stream.Collectors.joining;

import dvdw.warehouse.ClasspathResources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Renders this package's SQL files with one table's parameters.
 *
 * <ul>
 *   <li>{@code {name}} is a table, a column or a nested query.
 *   <li>{@code {name: lag(*) over history}} repeats the expression for each column of a list, with the column in place
 *       of {@code *}.
 * </ul>
 */
record SqlTemplate(Map<String, QueryPart> parts, Map<String, List<Field<?>>> columnLists) {
    static final SqlTemplate EMPTY = new SqlTemplate(Map.of(), Map.of());

    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<indent>\\n +)?\\{(?<name>\\w+)(?:: (?<expression>[^}]+))?}(?<comma>,?)");
    private static final Pattern STATEMENT_END = Pattern.compile(";\\n\\s*");

    SqlTemplate with(String name, QueryPart part) {
        var extended = new HashMap<>(parts);
        extended.put(name, part);
        return new SqlTemplate(extended, columnLists);
    }

    SqlTemplate withColumn(String name, Field<?> column) {
        return with(name, column.getUnqualifiedName());
    }

    SqlTemplate withColumns(String name, List<Field<?>> columns) {
        var extended = new HashMap<>(columnLists);
        extended.put(name, columns);
        return new SqlTemplate(parts, extended);
    }

    /** The statements of the files, in order. A semicolon at the end of a line ends a statement. */
    List<Query> renderStatements(String... fileNames) {
        return Stream.of(fileNames)
                .flatMap(fileName -> STATEMENT_END.splitAsStream(readFile(fileName)))
                .<Query>map(this::render)
                .toList();
    }

    /** The file's single query, to nest in another. */
    QueryPart renderSubquery(String fileName) {
        return render("\n" + readFile(fileName));
    }

    private static String readFile(String fileName) {
        return ClasspathResources.readText(SqlTemplate.class, fileName);
    }

    /** Translates the placeholders to jOOQ's numbered ones, so that jOOQ quotes the identifiers. */
    private Query render(String text) {
        List<QueryPart> arguments = new ArrayList<>();
        String numbered = PLACEHOLDER
                .matcher(text)
                .replaceAll(placeholder -> Matcher.quoteReplacement(expand(placeholder, arguments)));
        return DSL.query(numbered, arguments.toArray(QueryPart[]::new));
    }

    private String expand(MatchResult placeholder, List<QueryPart> arguments) {
        String indent = Objects.requireNonNullElse(placeholder.group("indent"), "");
        String name = placeholder.group("name");
        String expression = placeholder.group("expression");
        if (expression == null) {
            return indent + addArgument(getParameter(parts, name), arguments) + placeholder.group("comma");
        }
        List<Field<?>> columns = getParameter(columnLists, name);
        // A list that begins a line gets one line per column. An empty list takes its comma with it.
        return columns.isEmpty()
                ? ""
                : columns.stream()
                        .map(column -> expression.replace("*", addArgument(column.getUnqualifiedName(), arguments)))
                        .collect(joining(indent.isEmpty() ? ", " : "," + indent, indent, placeholder.group("comma")));
    }

    private static String addArgument(QueryPart argument, List<QueryPart> arguments) {
        arguments.add(argument);
        return "{" + (arguments.size() - 1) + "}";
    }

    private static <T> T getParameter(Map<String, T> parameters, String name) {
        return Objects.requireNonNull(parameters.get(name), () -> "The SQL template has no parameter {" + name + "}.");
    }
}
