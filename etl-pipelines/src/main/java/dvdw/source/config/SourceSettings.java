package dvdw.source.config;

import dvdw.model.SourceTable;
import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One source, as {@code dvdw.yaml} or the command line describes it.
 *
 * @param name its name in {@code dvdw.yaml}; for an undeclared source, its {@link #redactedLocation}
 * @param redactedLocation the location without credentials, as it is stored and displayed
 * @param connectionInfo resolved on use, like the other suppliers, so that a load needs only the variables of its own sources
 * @param isDeclared whether it is declared in {@code dvdw.yaml}
 * @param tables the tables to look for
 * @param otherSources the other declared sources; empty for an undeclared source
 * @param interval the interval at which new rows are expected
 */
public record SourceSettings(
        String name,
        String redactedLocation,
        Supplier<SourceConnectionInfo> connectionInfo,
        boolean isDeclared,
        List<SourceTable> tables,
        List<OtherSource> otherSources,
        Supplier<ReadSettings> readSettings,
        Supplier<Optional<Duration>> interval) {
    /**
     * Another source of the same {@code dvdw.yaml}.
     *
     * @param isDeclaredEarlier whether it precedes this source there
     */
    public record OtherSource(
            String name, String redactedLocation, List<SourceTable> tables, boolean isDeclaredEarlier) {}

    /**
     * The settings that are needed only to read the source.
     *
     * @param listedTables the tables that {@code dvdw.yaml} lists, each of which must exist in the source
     */
    record ReadSettings(
            List<SourceTable> modelTables,
            Map<SourceTable, TableSettings> listedTables,
            ReadOptions options,
            ApiSettings api,
            List<String> localKeys) {}

    /** An undeclared source, with the default settings. */
    public static SourceSettings ofLocation(String location, List<SourceTable> tables, ZoneId zone) {
        String redactedLocation = SourceConnectionInfo.redactLocation(location);
        SourceConnectionInfo connectionInfo = new SourceConnectionInfo(
                location, Optional.empty(), Optional.empty(), Optional.empty(), SftpSettings.DEFAULTS);
        ReadSettings defaults =
                new ReadSettings(tables, Map.of(), ReadOptions.defaults(zone), ApiSettings.DEFAULTS, List.of());
        return new SourceSettings(
                redactedLocation,
                redactedLocation,
                () -> connectionInfo,
                false,
                tables,
                List.of(),
                () -> defaults,
                Optional::empty);
    }

    /** The sources of a {@code sources} section, in its order. */
    public static List<SourceSettings> parseDeclared(Setting sources, List<SourceTable> model, ZoneId zone) {
        return new SourceSettingsParser(model, zone).parseSources(sources);
    }

    /** The declared sources with this name or location, else an undeclared source at that location. */
    public static List<SourceSettings> select(
            String nameOrLocation, List<SourceSettings> declared, List<SourceTable> model, ZoneId zone) {
        List<SourceSettings> matching = declared.stream()
                .flatMap(source -> source.name().equals(nameOrLocation)
                        ? Stream.of(source)
                        : source.matchLocation(nameOrLocation).stream())
                .toList();
        return matching.isEmpty() ? List.of(ofLocation(nameOrLocation, model, zone)) : matching;
    }

    /** A path or a URL, which may contain credentials. */
    public String location() {
        return connectionInfo.get().location();
    }

    public SourceConnectionInfo.Kind kind() {
        return connectionInfo.get().kind();
    }

    /** The user and password, if set, as JDBC connection properties. */
    public Properties credentials() {
        Properties credentials = new Properties();
        connectionInfo.get().user().ifPresent(user -> credentials.setProperty("user", user));
        connectionInfo.get().password().ifPresent(password -> credentials.setProperty("password", password));
        return credentials;
    }

    public ZoneId zone() {
        return readSettings.get().options().zone();
    }

    /** All tables of the model, including those that other sources supply. */
    public List<SourceTable> getModelTables() {
        return readSettings.get().modelTables();
    }

    public ApiSettings api() {
        return readSettings.get().api();
    }

    /** The names of the tables whose keys this source assigns independently of other sources. */
    public List<String> getLocalKeys() {
        return readSettings.get().localKeys();
    }

    public Optional<Duration> expectedInterval() {
        return interval.get();
    }

    /** The tables that {@code dvdw.yaml} lists for this source; empty if it has no {@code tables} key. */
    public Set<SourceTable> getListedTables() {
        return readSettings.get().listedTables().keySet();
    }

    /** The other declared sources that supply {@code table}. */
    public List<OtherSource> listPeers(SourceTable table) {
        return otherSources.stream()
                .filter(other -> other.tables().contains(table))
                .toList();
    }

    public TableSettings getTableSettings(SourceTable table) {
        ReadSettings settings = readSettings.get();
        return settings.listedTables().getOrDefault(table, TableSettings.defaults(table, settings.options()));
    }

    /** This source, if {@code location} is its location. URL parameters in {@code location} replace the declared ones. */
    private Optional<SourceSettings> matchLocation(String location) {
        SourceConnectionInfo declared;
        try {
            declared = connectionInfo.get();
        } catch (Failure e) {
            // An unset variable is an error only if the unresolved location already matches.
            return redactedLocation.equals(SourceConnectionInfo.redactLocation(location))
                    ? Optional.of(this)
                    : Optional.empty();
        }
        if (!SourceConnectionInfo.redactLocation(declared.location())
                .equals(SourceConnectionInfo.redactLocation(location))) {
            return Optional.empty();
        }
        SourceConnectionInfo requested = location.contains("?")
                ? new SourceConnectionInfo(
                        location, declared.user(), declared.password(), declared.token(), declared.sftp())
                : declared;
        return Optional.of(new SourceSettings(
                name, redactedLocation, () -> requested, isDeclared, tables, otherSources, readSettings, interval));
    }

    /** A copy with {@code override} applied to the options of every table. Resolves the source's variables. */
    public SourceSettings withOptions(UnaryOperator<ReadOptions> override) {
        ReadSettings original = readSettings.get();
        Map<SourceTable, TableSettings> listedTables = new HashMap<>(original.listedTables());
        listedTables.replaceAll((_, table) -> table.withOptions(override.apply(table.options())));
        ReadSettings overridden = new ReadSettings(
                original.modelTables(),
                listedTables,
                override.apply(original.options()),
                original.api(),
                original.localKeys());
        return new SourceSettings(
                name, redactedLocation, connectionInfo, isDeclared, tables, otherSources, () -> overridden, interval);
    }

    /** Does nothing for a URL. */
    public void requireExistingPath() {
        if (kind() == SourceConnectionInfo.Kind.FILES && !Files.exists(Path.of(location()))) {
            throw Failure.usage("There is no file or directory " + redactedLocation + ". Check the path.");
        }
    }

    /** Refuses the source if {@code foundTables} lacks a table that {@code dvdw.yaml} lists for it. */
    public void requireListedTables(Collection<SourceTable> foundTables) {
        List<String> missingNames = tables.stream()
                .filter(table -> getListedTables().contains(table) && !foundTables.contains(table))
                .map(table -> getTableSettings(table).sourceName())
                .toList();
        if (!missingNames.isEmpty()) {
            throw Failure.refused("The source " + name + " (" + redactedLocation + ") has no "
                    + String.join(" or ", missingNames) + ", which dvdw.yaml lists among its tables. If the source"
                    + " uses another name, set \"from\" for the table.");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
