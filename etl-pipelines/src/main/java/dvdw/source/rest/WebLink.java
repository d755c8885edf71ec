package dvdw.source.rest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A typed link (RFC 8288), from a {@code Link} header or a JSON body.
 *
 * @param relations lower-case relation types
 * @param anchor present if the link may describe another resource than the response
 */
record WebLink(String target, List<String> relations, Optional<String> anchor) {
    private static final Pattern TARGET = Pattern.compile("[\\s,]*+<([^>]*+)>");
    private static final Pattern PARAMETER = Pattern.compile(
            "\\s*+;\\s*+(?<name>[^\\s=;,]*+)(?:\\s*+=\\s*+(?:\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"|(?<token>[^;,\"]*+)))?");
    private static final Pattern END = Pattern.compile("[\\s,]*+$");
    /** Atom spells a registered relation type as a URI too (RFC 8288, appendix A.2). */
    private static final String REGISTRY_PREFIX = "http://www.iana.org/assignments/relation/";

    static WebLink of(String target, String rel, Optional<String> anchor) {
        List<String> relations = Stream.of(rel.toLowerCase(Locale.ROOT).strip().split("\\s+"))
                .map(relation -> relation.replace(REGISTRY_PREFIX, "").replace("'", ""))
                .toList();
        return new WebLink(target.strip(), relations, anchor);
    }

    /** Empty if the header value is malformed. */
    static Optional<List<WebLink>> parseHeader(String header) {
        List<WebLink> links = new ArrayList<>();
        Matcher matcher = TARGET.matcher(header);
        while (matcher.usePattern(TARGET).lookingAt()) {
            String target = matcher.group(1);
            Map<String, String> parameters = new HashMap<>();
            while (matcher.region(matcher.end(), header.length())
                    .usePattern(PARAMETER)
                    .lookingAt()) {
                String quoted = matcher.group("quoted");
                String value = quoted == null ? matcher.group("token") : quoted.replaceAll("\\\\(.)", "$1");
                // Only the first occurrence of a parameter counts.
                parameters.putIfAbsent(matcher.group("name").toLowerCase(Locale.ROOT), value == null ? "" : value);
            }
            links.add(of(target, parameters.getOrDefault("rel", ""), Optional.ofNullable(parameters.get("anchor"))));
        }
        return matcher.usePattern(END).lookingAt() ? Optional.of(links) : Optional.empty();
    }
}
