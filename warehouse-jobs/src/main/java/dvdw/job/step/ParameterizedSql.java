package dvdw.job.step;

import dvdw.api.query.BoundSql;
import dvdw.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Parser;

/** SQL from a job file, in which each {@code ${name}} is a bind parameter. */
public final class ParameterizedSql {
    private static final Pattern QUERY_KEYWORD = Pattern.compile("(?i)\\b(select|values|table)\\b");
    private static final Pattern TRANSACTION_END =
            Pattern.compile("(?i)(commit|end|abort|rollback(?!\\s+((work|transaction)\\s+)?to\\b))\\b");

    private final Setting node;
    private final String sql;
    private final List<String> variables;

    private ParameterizedSql(Setting node, String rawSql) {
        this.node = node;
        this.variables = Values.findVariables(rawSql);
        this.sql = Values.VARIABLE.matcher(rawSql).replaceAll("?");
        if (countPlaceholders(rawSql) > 0) {
            throw node.createError("has a bare ?. Write ${name} for a value, and ?? for PostgreSQL's operator");
        }
        if (countPlaceholders(sql) != variables.size()) {
            throw node.createError("has a variable inside quotes or a comment. Values are bound, so write"
                    + " title = ${title}, or title like '%' || ${word} || '%'");
        }
    }

    public static ParameterizedSql of(Setting text) {
        return new ParameterizedSql(text, text.getRawText().orElseThrow(() -> text.createError("is missing")));
    }

    /** The SQL under {@code key}, or in the file that {@code file} names. */
    static ParameterizedSql fromSection(Setting section, String key) {
        Setting file = Values.requireConstant(section.get("file"));
        if (!file.isPresent()) {
            return of(section.get(key));
        }
        if (section.get(key).isPresent()) {
            throw section.createError("needs either " + key + " or file, not both");
        }
        try {
            // Some editors start a file with a byte-order mark.
            return new ParameterizedSql(
                    file, Files.readString(file.path().orElseThrow()).replaceFirst("^\uFEFF", ""));
        } catch (IOException e) {
            throw file.createError("must name a UTF-8 file that is readable (" + e + ")");
        }
    }

    /** Requires a single statement, because a second one could end the read-only transaction. Returns this. */
    ParameterizedSql requireSingleStatement() {
        if (parse(sql).size() != 1) {
            throw node.createError("must be exactly one query");
        }
        return this;
    }

    /** Requires that no statement but the last ends the transaction, so that a failure rolls all back. Returns this. */
    ParameterizedSql requireSingleTransaction() {
        List<String> statements = parse(sql).stream()
                .map(query -> stripLeadingComments(query.nativeSql))
                .filter(statement -> !statement.isEmpty())
                .toList();
        if (statements.stream()
                .limit(Math.max(statements.size() - 1, 0))
                .anyMatch(statement -> TRANSACTION_END.matcher(statement).lookingAt())) {
            throw node.createError(
                    "ends its transaction before its last statement. A step is one transaction, so make a step of each part");
        }
        return this;
    }

    private static String stripLeadingComments(String statement) {
        char[] text = statement.toCharArray();
        for (int index = 0; index < text.length; index++) {
            if (statement.startsWith("--", index)) {
                index = Parser.parseLineComment(text, index);
            } else if (statement.startsWith("/*", index)) {
                index = Parser.parseBlockComment(text, index);
            } else if (!Character.isWhitespace(text[index])) {
                return statement.substring(index);
            }
        }
        return "";
    }

    /** Requires a single query rather than a bare expression. Returns this. */
    public ParameterizedSql requireCondition() {
        if (!QUERY_KEYWORD.matcher(sql).find()) {
            throw node.createError("must be a query, such as: select ${rows_loaded} > 0");
        }
        return requireSingleStatement();
    }

    Set<String> variables() {
        return Set.copyOf(variables);
    }

    /** Whether the query's single value is true. An empty result and null are false. */
    public boolean evaluateCondition(StepContext context) {
        return bind(context).executeQuery(context.warehouse(), rows -> {
            if (rows.getMetaData().getColumnCount() != 1
                    || !rows.getMetaData().getColumnTypeName(1).equals("bool")) {
                throw node.createError("must select one boolean, such as: select count(*) > 0 from dw.fact_rental");
            }
            boolean isTrue = rows.next() && rows.getBoolean(1);
            if (rows.next()) {
                throw node.createError("must select one row, but found several");
            }
            return isTrue;
        });
    }

    /** Binds the current values of the variables. */
    BoundSql bind(StepContext context) {
        return new BoundSql(sql, variables.stream().map(context::variable).toList());
    }

    private int countPlaceholders(String text) {
        return parse(text).stream()
                .mapToInt(query -> query.bindPositions.length)
                .sum();
    }

    private List<NativeQuery> parse(String text) {
        try {
            return Parser.parseJdbcSql(text, true, true, true, false, false);
        } catch (SQLException e) {
            throw node.createError("is not SQL: " + e.getMessage());
        }
    }
}
