package dvdw.backup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Rewrites a settings or job file with an environment variable in place of each secret. Comments are dropped, since
 * one may be a commented-out password.
 */
final class YamlRedactor {
    private static final String SECRET_NAME = "(?i:\\w*(?:password\\d?|passphrase|passwd|pwd|token|secret|api_?key))";
    /** Of a value that is secret as a whole. A webhook's URL usually is. */
    private static final Pattern SECRET_KEY_PATH =
            Pattern.compile(".*\\.(" + SECRET_NAME + "|webhook|webhook\\.url|headers\\..+)");

    private static final Pattern URL_PASSWORD = Pattern.compile("(?<prefix>://[^/:@\\s]*:)(?<secret>[^?\\s]+)(?=@)");
    private static final Pattern JDBC_SECRET =
            Pattern.compile("(?<prefix>[?&;](?<name>" + SECRET_NAME + ")=)(?<secret>[^&]+)");
    private static final Pattern HTTP_PARAMETER = Pattern.compile("(?<prefix>[?&](?<name>[^=&]+)=)(?<secret>[^&]+)");
    private static final int MAX_DEPTH = 50;

    /** @param variables the environment variables that {@code text} needs in place of the secrets */
    record Redacted(String text, List<String> variables) {}

    private final List<String> variables = new ArrayList<>();
    private final IdentityHashMap<Node, Node> replacements = new IdentityHashMap<>();

    private YamlRedactor() {}

    /** Empty if the file is not valid YAML, so that its secrets cannot be found. */
    static Optional<Redacted> redactFile(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            var redactor = new YamlRedactor();
            String name = String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
            String text = new Compose(LoadSettings.builder().build())
                    .composeInputStream(in)
                    .map(root -> redactor.serializeRedacted(root, name))
                    .orElse("");
            return Optional.of(new Redacted(text, redactor.variables));
        } catch (YamlEngineException e) {
            return Optional.empty();
        }
    }

    private String serializeRedacted(Node root, String name) {
        // An alias can mark a value as secret after its anchor was copied, so the first pass only finds the secrets.
        redactNode(root, name, 0);
        DumpSettings settings = DumpSettings.builder().setSplitLines(false).build();
        return new Present(settings)
                .emitToString(new Serialize(settings)
                        .serializeOne(redactNode(root, name, 0))
                        .iterator());
    }

    /** Collections get the block style, in which a key can keep its empty value. */
    private Node redactNode(Node node, String keyPath, int depth) {
        if (depth > MAX_DEPTH) {
            throw new YamlEngineException("An alias is recursive");
        }
        return switch (node) {
            case MappingNode mapping -> {
                List<NodeTuple> entries = new ArrayList<>();
                for (NodeTuple entry : mapping.getValue()) {
                    String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
                    entries.add(new NodeTuple(
                            entry.getKeyNode(), redactNode(entry.getValueNode(), keyPath + "." + key, depth + 1)));
                }
                yield new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
            }
            case SequenceNode sequence -> {
                List<Node> items = new ArrayList<>();
                for (Node item : sequence.getValue()) {
                    items.add(redactNode(item, keyPath + "." + (items.size() + 1), depth + 1));
                }
                yield new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
            }
            case ScalarNode scalar -> {
                Node replacement = replacements.computeIfAbsent(scalar, _ -> {
                    String text = redactValue(scalar.getValue(), keyPath);
                    return text.equals(scalar.getValue())
                            ? null
                            : new ScalarNode(Tag.STR, text, ScalarStyle.DOUBLE_QUOTED);
                });
                yield replacement == null ? scalar : replacement;
            }
            default -> node;
        };
    }

    private String redactValue(String value, String keyPath) {
        boolean isHttp = value.toLowerCase(Locale.ROOT).matches("https?://.*");
        // A job's parameter may be the URL of its webhook.
        if (SECRET_KEY_PATH.matcher(keyPath).matches() || (isHttp && keyPath.contains(".parameters."))) {
            return replaceSecret(value, keyPath);
        }
        String redacted = URL_PASSWORD.matcher(value).replaceAll(match -> replaceMatch(match, keyPath + ".password"));
        if (!isHttp && !value.toLowerCase(Locale.ROOT).matches("(jdbc:|\\w+://).*")) {
            return redacted;
        }
        return (isHttp ? HTTP_PARAMETER : JDBC_SECRET)
                .matcher(redacted)
                .replaceAll(match -> replaceMatch(match, keyPath + "." + match.group("name")));
    }

    private String replaceMatch(MatchResult match, String keyPath) {
        return Matcher.quoteReplacement(match.group("prefix") + replaceSecret(match.group("secret"), keyPath));
    }

    private String replaceSecret(String secret, String keyPath) {
        if (secret.isEmpty() || secret.contains("${")) {
            return secret;
        }
        String baseName = keyPath.toUpperCase(Locale.ROOT).replaceAll("\\W+", "_");
        String variable = baseName;
        for (int suffix = 2; variables.contains(variable); suffix++) {
            variable = baseName + "_" + suffix;
        }
        variables.add(variable);
        return "${" + variable + "}";
    }
}
