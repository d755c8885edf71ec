package dvdw.warehouse;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A statement from a resource file, with {@code {name}} placeholders for values and jOOQ query parts. Values are
 * inlined as escaped literals, so the planner can use them and the rendered text is executable.
 */
public record SqlFile(String text, Map<String, QueryPart> parts) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z_]+)}");

    /** Reads the file from the resource directory of {@code owner}'s package. */
    public static SqlFile of(Class<?> owner, String name) {
        return new SqlFile(ClasspathResources.readText(owner, name), Map.of());
    }

    public SqlFile with(String name, @Nullable Object value) {
        Map<String, QueryPart> extended = new HashMap<>(parts);
        extended.put(name, value instanceof QueryPart part ? part : DSL.inline(value));
        return new SqlFile(text, extended);
    }

    /** The statement, to run or to nest in another. */
    public SQL toSql() {
        var renderer = DSL.using(SQLDialect.POSTGRES);
        String rendered = PLACEHOLDER.matcher(text).replaceAll(placeholder -> {
            QueryPart part = parts.get(placeholder.group(1));
            if (part == null) {
                throw new IllegalArgumentException("No value for " + placeholder.group() + " in:\n" + text);
            }
            return Matcher.quoteReplacement(renderer.renderInlined(part));
        });
        // On a line of its own, a closing parenthesis cannot end up inside the file's last comment.
        return DSL.raw("\n" + rendered.strip() + "\n");
    }
}
