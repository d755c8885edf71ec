package dvdw.warehouse;

import org.jooq.QueryPart;
import org.jooq.SQLDialect;
import org.jooq.conf.RenderQuotedNames;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;

/** Pretty-prints a statement, for reading or for pasting into psql. */
public final class SqlFormatter {
    private static final Settings FORMAT_SETTINGS =
            new Settings().withRenderFormatted(true).withRenderQuotedNames(RenderQuotedNames.NEVER);

    private SqlFormatter() {}

    /** With bind values inlined, and a terminating semicolon. */
    public static String format(QueryPart statement) {
        String text = DSL.using(SQLDialect.POSTGRES, FORMAT_SETTINGS)
                .renderInlined(statement)
                .strip();
        boolean endsWithComment = text.substring(text.lastIndexOf('\n') + 1).contains("--");
        return text + (endsWithComment ? "\n;" : ";");
    }
}
