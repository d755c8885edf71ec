package dvdw.source.config;

import dvdw.model.SourceTable;
import dvdw.settings.Setting;
import dvdw.warehouse.UrlRedactor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the {@code sources} section of {@code dvdw.yaml}. */
record SourceSettingsParser(List<SourceTable> model, ZoneId zone) {
    private static final List<String> KEYS =
            List.of("location", "tables", "every", "user", "password", "token", "feed", "api", "sftp", "local_keys");

    /** The keys that {@link SourceConnectionInfo} and the expected interval are parsed from. */
    private static final Set<String> SEPARATELY_RESOLVED_KEYS =
            Set.of("location", "user", "password", "token", "sftp", "every");

    /** The keys that a kind of source would ignore, and that are therefore errors there. */
    private static final Map<SourceConnectionInfo.Kind, List<String>> INAPPLICABLE_KEYS = Map.of(
            SourceConnectionInfo.Kind.FILES, List.of("user", "password", "token", "feed", "api", "sftp", "query"),
            SourceConnectionInfo.Kind.SFTP, List.of("token", "feed", "api", "query"),
            SourceConnectionInfo.Kind.DATABASE,
                    List.of("token", "feed", "api", "sftp", "encoding", "delimiter", "snapshot", "header", "widths"),
            SourceConnectionInfo.Kind.API,
                    List.of("query", "sftp", "encoding", "delimiter", "snapshot", "header", "widths"));

    List<SourceSettings> parseSources(Setting section) {
        Map<String, Setting> sources = section.entries();
        sources.values()
                .forEach(source -> source.allowing(
                        Stream.concat(KEYS.stream(), ReadOptions.KEYS.stream()).toArray(String[]::new)));
        Map<String, List<SourceTable>> tablesBySource = assignTables(sources);
        List<String> names = List.copyOf(sources.keySet());
        List<SourceSettings> declared = new ArrayList<>();
        sources.forEach((name, source) -> {
            List<SourceSettings.OtherSource> otherSources = sources.entrySet().stream()
                    .filter(other -> !other.getKey().equals(name))
                    .map(other -> new SourceSettings.OtherSource(
                            other.getKey(),
                            redactLocation(other.getValue().get("location")),
                            Objects.requireNonNull(tablesBySource.get(other.getKey())),
                            names.indexOf(other.getKey()) < names.indexOf(name)))
                    .toList();
            declared.add(parseSource(name, source, Objects.requireNonNull(tablesBySource.get(name)), otherSources));
        });
        return declared;
    }

    /** A single source without {@code tables} supplies the unlisted tables. If there are several, each supplies all. */
    private Map<String, List<SourceTable>> assignTables(Map<String, Setting> sources) {
        Map<String, Set<SourceTable>> listedTables = new LinkedHashMap<>();
        sources.forEach((name, source) ->
                listedTables.put(name, findTableSections(source).keySet()));
        boolean hasOneDefaultSource =
                listedTables.values().stream().filter(Set::isEmpty).count() == 1;
        Predicate<SourceTable> isDefaultTable = table ->
                !hasOneDefaultSource || listedTables.values().stream().noneMatch(listed -> listed.contains(table));
        Map<String, List<SourceTable>> tablesBySource = new HashMap<>();
        listedTables.forEach((name, listed) -> tablesBySource.put(
                name,
                model.stream()
                        .filter(listed.isEmpty() ? isDefaultTable : listed::contains)
                        .toList()));
        return tablesBySource;
    }

    private SourceSettings parseSource(
            String name, Setting source, List<SourceTable> tables, List<SourceSettings.OtherSource> otherSources) {
        List<Setting> readSections = source.entries().entrySet().stream()
                .filter(entry -> !SEPARATELY_RESOLVED_KEYS.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        return new SourceSettings(
                name,
                redactLocation(source.get("location")),
                () -> parseConnectionInfo(source),
                true,
                tables,
                otherSources,
                parseOrDefer(readSections, () -> parseReadSettings(source)),
                parseOrDefer(List.of(source.get("every")), source.get("every")::duration));
    }

    /** Parses once: at first use if the {@code nodes} refer to a variable, else now, to report errors early. */
    private static <T> Supplier<T> parseOrDefer(List<Setting> nodes, Supplier<T> parser) {
        if (nodes.stream().noneMatch(SourceSettingsParser::hasVariable)) {
            T value = parser.get();
            return () -> value;
        }
        AtomicReference<@Nullable T> cache = new AtomicReference<>();
        return () -> Objects.requireNonNull(cache.updateAndGet(value -> value == null ? parser.get() : value));
    }

    private static boolean hasVariable(Setting node) {
        if (node.isSection()) {
            return node.entries().values().stream().anyMatch(SourceSettingsParser::hasVariable);
        }
        // A scalar is its own only item.
        return node.items().equals(List.of(node))
                ? node.getRawText().orElseThrow().contains("${")
                : node.items().stream().anyMatch(SourceSettingsParser::hasVariable);
    }

    private SourceSettings.ReadSettings parseReadSettings(Setting source) {
        ReadOptions options = ReadOptions.defaults(zone).withOverrides(source, model);
        boolean hasTableSections = source.get("tables").isSection();
        Map<SourceTable, TableSettings> listedTables = new HashMap<>();
        findTableSections(source)
                .forEach((table, node) -> listedTables.put(
                        table,
                        hasTableSections
                                ? TableSettings.parseSection(node, table, options)
                                : TableSettings.defaults(table, options)));
        return new SourceSettings.ReadSettings(
                model,
                SharedSource.resolveSharing(model, listedTables, options.softDeletes()),
                options,
                ApiSettings.parseSection(source),
                parseLocalKeys(source.get("local_keys")));
    }

    private List<String> parseLocalKeys(Setting setting) {
        List<String> names = new ArrayList<>();
        for (Setting item : setting.items()) {
            SourceTable table = getTable(item.requiredText(), item);
            if (table.isLinkTable()) {
                throw item.createError("names " + table.name() + ", a link table, which has no key of its own");
            }
            names.add(table.name());
        }
        return names.stream().distinct().toList();
    }

    /** The node of each listed table: its section, or its item if {@code tables} is a list. */
    private Map<SourceTable, Setting> findTableSections(Setting source) {
        Setting section = source.get("tables");
        Map<SourceTable, Setting> nodes = new LinkedHashMap<>();
        if (section.isSection()) {
            section.entries().forEach((name, node) -> nodes.put(getTable(name, node), node));
        } else {
            section.items().forEach(node -> nodes.put(getTable(node.getRawText().orElse(""), node), node));
        }
        if (section.isPresent() && nodes.isEmpty()) {
            throw section.createError("is empty. List the tables, or omit the key to read all");
        }
        return nodes;
    }

    private SourceTable getTable(String name, Setting node) {
        List<String> names = model.stream().map(SourceTable::name).toList();
        if (!names.contains(name)) {
            throw node.createError("names \"" + name + "\", which is none of the tables: " + String.join(", ", names));
        }
        return model.get(names.indexOf(name));
    }

    /** A variable stays unresolved, since its value may be a secret. */
    private static String redactLocation(Setting location) {
        String rawText = location.getRawText().orElseThrow(() -> location.createError("is missing"));
        return hasVariable(location)
                ? UrlRedactor.getLocation(rawText)
                : SourceConnectionInfo.redactLocation(resolveLocation(location));
    }

    private static String resolveLocation(Setting location) {
        String text = location.requiredText();
        if (text.isBlank()) {
            throw location.createError("is empty");
        }
        return SourceConnectionInfo.Kind.of(text) == SourceConnectionInfo.Kind.FILES
                ? location.path().orElseThrow().toString()
                : text;
    }

    private static SourceConnectionInfo parseConnectionInfo(Setting source) {
        SourceConnectionInfo connectionInfo = new SourceConnectionInfo(
                resolveLocation(source.get("location")),
                source.get("user").text(),
                source.get("password").text(),
                source.get("token").text(),
                SftpSettings.parseSection(source));
        List<Setting> sections = new ArrayList<>(List.of(source));
        if (source.get("tables").isSection()) {
            sections.addAll(source.get("tables").entries().values());
        }
        for (String key : INAPPLICABLE_KEYS.getOrDefault(connectionInfo.kind(), List.of())) {
            for (Setting section : sections) {
                if (section.get(key).isPresent()) {
                    throw section.get(key).createError("does not apply to this kind of location");
                }
            }
        }
        return connectionInfo;
    }
}
