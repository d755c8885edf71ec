package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maps a source's column names to a table's columns, ignoring case and punctuation. */
public final class ColumnMatcher {
    private static final Pattern NON_ALPHANUMERIC = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern CURRENCY = Pattern.compile("(payment|amount|iso)?currency(code|id)?|ccy|币种|货币");
    private static final int MAX_LISTED_NAMES = 30;

    /** Most sources lack these columns, so their absence causes no warning. */
    private static final Set<String> EXTENSION_COLUMNS = Set.of(
            "last_update",
            "rental_price",
            "payment_method",
            "payment_type",
            "address2",
            "status",
            "acquired_date",
            "activebool",
            "membership_tier",
            "parent_category_id",
            "store.name",
            "region");

    private final SourceTable table;
    private final TableSettings settings;

    /** By normalized source name, the first column that it feeds. */
    private final Map<String, Column> bySourceName = new HashMap<>();

    /** The unmapped columns by their normalized TABLE_column name, such as {@code category_name}. */
    private final Map<String, Column> byPrefixedName = new HashMap<>();

    public ColumnMatcher(SourceTable table, TableSettings settings) {
        this.table = table;
        this.settings = settings;
        for (Column column : table.columns()) {
            listMappedNames(column).forEach(name -> bySourceName.putIfAbsent(normalizeName(name), column));
        }
        for (Column column : table.columns()) {
            if (listMappedNames(column).isEmpty() && !settings.constants().containsKey(column.name())) {
                if (settings.sharing()
                        .map(sharing -> sharing.canMatchPlainName(column))
                        .orElse(true)) {
                    bySourceName.putIfAbsent(normalizeName(column.name()), column);
                }
                byPrefixedName.put(normalizeName(table.name() + column.name()), column);
            }
        }
        byPrefixedName.keySet().removeAll(bySourceName.keySet());
    }

    /** Keeps the letters and digits, in lower case, so that {@code Rental ID} equals {@code rentalId}. */
    public static String normalizeName(String name) {
        return NON_ALPHANUMERIC.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Formats column names for a message: truncated in number and length, and without control characters. */
    public static String formatList(List<String> sourceNames) {
        List<String> names =
                sourceNames.stream().filter(name -> !name.isBlank()).toList();
        return names.stream()
                        .limit(MAX_LISTED_NAMES)
                        .map(name ->
                                (name.length() > 40 ? name.substring(0, 40) + "..." : name).replaceAll("\\p{Cc}", " "))
                        .collect(Collectors.joining(", "))
                + (names.size() > MAX_LISTED_NAMES ? " and " + (names.size() - MAX_LISTED_NAMES) + " more" : "");
    }

    public static boolean isCurrency(SourceTable table, String sourceName) {
        return table.findAmount().isPresent()
                && CURRENCY.matcher(normalizeName(sourceName)).matches();
    }

    /** The first column that {@code sourceName} can feed, alone or as a part of a composite key. */
    public Optional<Column> findColumn(String sourceName) {
        String name = normalizeName(sourceName);
        return Optional.ofNullable(bySourceName.getOrDefault(name, byPrefixedName.get(name)));
    }

    /** Whether {@code sourceName} matches only as TABLE_column, so that the column's own name takes precedence. */
    public boolean isPrefixedName(String sourceName) {
        return byPrefixedName.containsKey(normalizeName(sourceName));
    }

    /** The table's columns, then the virtual columns of a shared source. */
    public List<Column> listColumns() {
        return Stream.concat(
                        table.columns().stream(),
                        Stream.of(SharedSource.ROW_KEY, SharedSource.ITEM)
                                .filter(column -> !listMappedNames(column).isEmpty()))
                .toList();
    }

    /** The position of the part of a composite key that may be empty, or -1. */
    public int findOptionalPart(Column column) {
        return settings.sharing()
                .map(sharing -> sharing.findOptionalPart(column))
                .orElse(-1);
    }

    /** The source names that the settings map {@code column} to; empty if it is matched by name or is a constant. */
    public List<String> listMappedNames(Column column) {
        return settings.columns().getOrDefault(column.name(), List.of());
    }

    /**
     * The indexes in {@code sourceNames} that feed {@code column}: several for a composite key, none if it is absent
     * or a constant. Refuses names that are ambiguous.
     */
    public List<Integer> findSourceIndexes(String extractName, Column column, List<String> sourceNames) {
        List<String> names =
                sourceNames.stream().map(ColumnMatcher::normalizeName).toList();
        List<Integer> indexes = new ArrayList<>();
        for (String name : listExpectedNames(column, names)) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
                throw Failure.refused(
                        extractName + " has two columns that could be " + column.name() + ". Rename or remove one.");
            }
            indexes.add(names.indexOf(name));
        }
        return indexes.contains(-1) ? List.of() : indexes;
    }

    /** The normalized names that {@code column} needs among the normalized {@code names}. */
    private List<String> listExpectedNames(Column column, List<String> names) {
        if (!listMappedNames(column).isEmpty()) {
            return listMappedNames(column).stream()
                    .map(ColumnMatcher::normalizeName)
                    .toList();
        }
        return Stream.of(normalizeName(column.name()), normalizeName(table.name() + column.name()))
                .filter(name -> names.contains(name) && findColumn(name).equals(Optional.of(column)))
                .limit(1)
                .toList();
    }

    public boolean hasRequiredColumns(List<String> sourceNames) {
        return findAbsentColumns(sourceNames).stream().noneMatch(Column::isRequired);
    }

    /** Refuses {@code sourceNames} if they lack a required column or one that the settings map. */
    public void requireColumns(String extractName, List<String> sourceNames, Predicate<Column> isRequired) {
        List<String> names =
                sourceNames.stream().map(ColumnMatcher::normalizeName).toList();
        List<String> missing = findAbsentColumns(sourceNames).stream()
                .flatMap(column -> listMappedNames(column).isEmpty()
                        ? Stream.of(column).filter(isRequired).map(Column::name)
                        : listMappedNames(column).stream().filter(name -> !names.contains(normalizeName(name))))
                .distinct()
                .toList();
        if (!missing.isEmpty()) {
            throw Failure.refused(extractName + " has no column " + String.join(" or ", missing) + ". It has: "
                            + formatList(sourceNames)
                            + ". If the column has another name, map it in dvdw.yaml, under tables." + table.name()
                            + ".columns of the source.")
                    .withRemedy("Or have the mapping drafted from a profile of the source", Parameter.PROFILED_SOURCE);
        }
    }

    /** A warning that names the standard columns that {@code sourceNames} lack. A mapped key implies another layout. */
    public Optional<String> findAbsentColumnWarning(String extractName, List<String> sourceNames) {
        if (!listMappedNames(table.keyColumns().getFirst()).isEmpty()) {
            return Optional.empty();
        }
        List<Column> absent = findAbsentColumns(sourceNames);
        boolean hasOtherFlag = table.columns().stream()
                .anyMatch(column -> column.type() == Column.Type.FLAG && !absent.contains(column));
        String names = absent.stream()
                .filter(column -> !(column.type() == Column.Type.FLAG && hasOtherFlag))
                .filter(column -> column.primaryName() == null && !hasFallback(column, absent))
                .map(Column::name)
                .filter(name ->
                        !EXTENSION_COLUMNS.contains(name) && !EXTENSION_COLUMNS.contains(table.name() + "." + name))
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? Optional.empty() : Optional.of(extractName + " has no column " + names + ".");
    }

    /** Whether {@code column} is a fallback that is not read, because the source also has its primary column. */
    public boolean isSuperseded(Column column, Predicate<String> hasColumn) {
        return column.primaryName() != null
                && listMappedNames(column).isEmpty()
                && !settings.constants().containsKey(column.name())
                && hasColumn.test(column.primaryName());
    }

    private boolean hasFallback(Column primary, List<Column> absent) {
        return table.columns().stream()
                .anyMatch(column -> primary.name().equals(column.primaryName()) && !absent.contains(column));
    }

    private List<Column> findAbsentColumns(List<String> sourceNames) {
        List<String> names =
                sourceNames.stream().map(ColumnMatcher::normalizeName).toList();
        return table.columns().stream()
                .filter(column -> !settings.constants().containsKey(column.name()))
                .filter(column -> {
                    List<String> expectedNames = listExpectedNames(column, names);
                    return expectedNames.isEmpty() || !names.containsAll(expectedNames);
                })
                .toList();
    }
}
