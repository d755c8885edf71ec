package dvdw.source.parse;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Rewrites the rarer timestamp formats as ones that {@link TimestampScanner} or {@link TimestampNormalizer} accepts.
 * Numeric date fields keep their order, which may be ambiguous.
 */
final class TimestampRewriter {
    static final int MAX_LENGTH = 120;

    private record Rule(Pattern pattern, String replacement) {
        Rule(String regex, String replacement) {
            this(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), replacement);
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule("\\h{2,}|[\\h&&[^ ]]", " "),
            // A zone's name after its offset: +01:00[Europe/Paris], +0100 CET, GMT+0100 (Central European Time)
            new Rule("(:\\d\\d[\\d.]* ?(?:z|(?:gmt)?[+-]\\d\\d:?\\d\\d))(?:\\[.+]| \\(.+\\)| [a-z]{3,5})$", "$1"),
            // 12:00 p. m., 下午 12:00, 12时00分00秒, 12h00, 12:00 Uhr
            new Rule("(?<=\\d) ?([ap])\\. ?m\\.?", " $1M"),
            new Rule("(\\d)[时時](\\d\\d)分(\\d\\d)秒", "$1:$2:$3"),
            new Rule("(\\d)(?:[时時]| ?h ?)(\\d\\d)分?$", "$1:$2"),
            new Rule(" ?(?:上午|午前|오전) ?(\\S+)", " $1 AM"),
            new Rule(" ?(?:下午|午後|오후) ?(\\S+)", " $1 PM"),
            new Rule(" uhr$", ""),
            // SQL Server: 12:00:00:000
            new Rule("( \\d\\d?:\\d\\d:\\d\\d):(\\d{3})(?!\\d)", "$1.$2"),
            // C, Java and git: Fri Mar 01 12:00:00 CET 2024
            new Rule(
                    "^((?:[a-z]{3} )?[a-z]{3} \\d\\d?) (\\d\\d?:[\\d:.]+(?: [ap]m)?)( \\S+)? (\\d{4})( [+-]\\d{4})?$",
                    "$1 $4 $2$3$5"),
            // Web server logs and SAS: 01/Mar/2024:12:00:00, 01MAR2024
            new Rule("^(\\d\\d?)/?([a-z]{3})/?(\\d{4}|\\d\\d)(?:[: ]|$)", "$1-$2-$3 "),
            // 2024-Mar-01
            new Rule("^(\\d{4})[ /-]([a-z]{3,9})[ /-](\\d\\d?)(?!\\d)", "$3-$2-$1"),
            // Db2: 2024-03-01-12.00.00
            new Rule("^(\\d{4}-\\d\\d-\\d\\d)[-_](\\d\\d)[.-](\\d\\d)[.-](\\d\\d)", "$1 $2:$3:$4"),
            // Czech, Hungarian and Korean: 1. 3. 2024, 2024. 03. 01.
            new Rule("^(\\d{1,4})\\. ?(\\d\\d?)\\. ?(\\d{1,4})\\.?(?=[ ,]|$)", "$1.$2.$3"));

    private TimestampRewriter() {}

    /** Returns {@code text} unchanged if it has none of these formats. */
    static String rewriteText(String text) {
        if (text.length() > MAX_LENGTH) {
            return text;
        }
        String rewritten = text;
        for (Rule rule : RULES) {
            rewritten = rule.pattern.matcher(rewritten).replaceAll(rule.replacement);
        }
        return rewritten.strip();
    }
}
