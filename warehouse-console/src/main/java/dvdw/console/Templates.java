package dvdw.console;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** Renders the precompiled templates of {@code src/main/jte/console}, which HTML-escape their parameters. */
final class Templates {
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

    private Templates() {}

    static String renderTemplate(String name, Map<String, Object> parameters) {
        var output = new StringOutput();
        ENGINE.render("console/" + name + ".jte", parameters, output);
        return output.toString();
    }
}
