package dvdw.settings;

import dvdw.warehouse.Failure;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One node of a YAML file: a scalar, a list, a section (mapping), or an absent key. Error messages never include a
 * value, because variable substitution may have put a secret into it.
 */
public final class Setting {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}) *(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private final Path file;
    private final Map<String, String> variables;
    private final String name;
    private final int line;
    private final @Nullable Node node;

    Setting(Path file, Map<String, String> variables, String name, int line, @Nullable Node node) {
        this.file = file;
        this.variables = variables;
        this.name = name;
        this.line = line;
        this.node = node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && scalar.getValue().isEmpty()
                ? null
                : node;
    }

    /** The directory of the file, which for {@code dvdw.yaml} is the home. */
    public Path baseDirectory() {
        return file.toAbsolutePath().resolveSibling("");
    }

    public boolean isPresent() {
        return node != null;
    }

    public boolean isSection() {
        return node instanceof MappingNode;
    }

    public Setting get(String key) {
        return entries().getOrDefault(key, createChild(key, line, null));
    }

    /** Returns this section, and fails if it has any other key, so that a misspelt key is not treated as absent. */
    public Setting allowing(String... keys) {
        entries().forEach((key, entry) -> {
            if (!Arrays.asList(keys).contains(key)) {
                throw entry.createError("is not a setting. Valid keys: " + String.join(", ", keys));
            }
        });
        return this;
    }

    /** A section's entries in file order. */
    public Map<String, Setting> entries() {
        Map<String, Setting> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple tuple : mapping.getValue()) {
                if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                    throw createError("must have scalar keys");
                }
                Setting entry = createChild(key.getValue(), getLineNumber(key), tuple.getValueNode());
                if (entries.put(key.getValue(), entry) != null) {
                    throw entry.createError("is a duplicate key");
                }
            }
        } else if (node != null) {
            throw createError("must be a mapping, with \"key: value\" entries");
        }
        return entries;
    }

    /** A list's items. A single value counts as a list of one. */
    public List<Setting> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Setting(file, variables, name, getLineNumber(item), item))
                    .toList();
        }
        return node == null ? List.of() : List.of(this);
    }

    /** The value without {@code ${NAME}} substitution. */
    public Optional<String> getRawText() {
        if (node != null && !(node instanceof ScalarNode)) {
            throw createError("needs a single value");
        }
        return Optional.ofNullable((ScalarNode) node).map(ScalarNode::getValue);
    }

    /** The value, with each {@code ${NAME}} replaced by that variable. */
    public Optional<String> text() {
        return getRawText()
                .map(rawText -> VARIABLE.matcher(rawText).replaceAll(match -> {
                    String value = variables.get(match.group(1));
                    if (value == null) {
                        throw createError("needs the environment variable " + match.group(1) + ", which is not set");
                    }
                    return Matcher.quoteReplacement(value);
                }));
    }

    public String requiredText() {
        return text().orElseThrow(() -> createError("is missing"));
    }

    /** The value as {@code parser} reads it; {@code expected} completes "must be ..." if the parser throws. */
    public <T> Optional<T> as(String expected, Function<String, T> parser) {
        Optional<String> text = text();
        try {
            return text.map(parser);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw createError("must be " + expected);
        }
    }

    public Optional<Boolean> getBoolean() {
        return as("true or false", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw new IllegalArgumentException();
        });
    }

    public Optional<Integer> getNonNegativeInt() {
        return as("an integer, 0 or more", text -> requireValid(Integer.parseInt(text), !text.startsWith("-")));
    }

    public Optional<BigDecimal> number() {
        return as("a number, 0 or more", text -> requireValid(new BigDecimal(text), !text.startsWith("-")));
    }

    public Optional<Duration> duration() {
        return as("a duration, such as 30s, 5m, 2h or 90d", text -> {
            Matcher parts = DURATION.matcher(text);
            requireValid(text, parts.matches());
            return Duration.of(Long.parseLong(parts.group(1)), UNITS.getOrDefault(parts.group(2), ChronoUnit.DAYS));
        });
    }

    /** Only named zones: PostgreSQL and Java interpret the sign of "+08:00" in opposite ways. */
    public Optional<ZoneId> zone() {
        return as(
                "the name of a time zone, such as UTC or Asia/Shanghai",
                text -> requireValid(
                        ZoneId.of(text), ZoneId.getAvailableZoneIds().contains(text)));
    }

    /** A relative path is resolved against {@link #baseDirectory}. */
    public Optional<Path> path() {
        return as("a path", text -> file.toAbsolutePath().resolveSibling(text).normalize());
    }

    /** A constant of the enum, written in lower case with hyphens. */
    public <E extends Enum<E>> Optional<E> oneOf(Class<E> type) {
        List<String> validNames = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        return as("one of " + String.join(", ", validNames), text -> {
            int index = validNames.indexOf(text.toLowerCase(Locale.ROOT));
            return type.getEnumConstants()[requireValid(index, index >= 0)];
        });
    }

    /** A usage error at this node; {@code problem} completes a sentence that starts with the setting's name. */
    public Failure createError(String problem) {
        return Failure.usage(
                file + ", line " + line + ": " + (name.isEmpty() ? "the file" : name) + " " + problem + ".");
    }

    private Setting createChild(String key, int childLine, @Nullable Node value) {
        return new Setting(file, variables, name.isEmpty() ? key : name + "." + key, childLine, value);
    }

    private static int getLineNumber(Node node) {
        return node.getStartMark().map(mark -> mark.getLine() + 1).orElse(1);
    }

    private static <T> T requireValid(T value, boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
