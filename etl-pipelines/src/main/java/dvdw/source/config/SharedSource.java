package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * One table's view of a file, sheet, database table or feed that several tables read. The first of them in the model's
 * order is the <em>primary table</em>. If that has events, each row is a transaction, and the tables without events
 * are <em>denormalized</em>: the rows repeat their members.
 *
 * @param mappings the settings of all these tables as they were declared, in the model's order
 * @param inheritedSoftDeletes the source's {@code deleted_when}
 */
public record SharedSource(
        SourceTable table, SequencedMap<SourceTable, TableSettings> mappings, SoftDeletes inheritedSoftDeletes) {
    /** A virtual column with the primary table's key, which identifies the source row. */
    public static final Column ROW_KEY = Column.optional("etl_row_key", Column.Type.ID);

    /** A virtual column with the item of the transaction. A row without one is not a row of the primary table. */
    public static final Column ITEM = Column.optional("etl_item", Column.Type.ID);

    /** In a transaction's row, a column with one of these names does not describe a member. */
    private static final Set<String> GENERIC_NAMES = Set.of("last_update", "status", "active", "activebool", "name");

    /** Returns {@code declared}, with the sharing set for the tables that read the same rows as another. */
    static Map<SourceTable, TableSettings> resolveSharing(
            List<SourceTable> model, Map<SourceTable, TableSettings> declared, SoftDeletes inherited) {
        Map<SourceTable, TableSettings> resolved = new LinkedHashMap<>();
        declared.forEach((table, settings) -> {
            SequencedMap<SourceTable, TableSettings> mappings = new LinkedHashMap<>();
            model.stream()
                    .filter(other -> declared.containsKey(other) && settings.hasSameSource(declared.get(other)))
                    .forEach(other -> mappings.put(other, declared.get(other)));
            resolved.put(
                    table, mappings.size() > 1 ? new SharedSource(table, mappings, inherited).toSettings() : settings);
        });
        return resolved;
    }

    public SourceTable getPrimaryTable() {
        return mappings.sequencedKeySet().getFirst();
    }

    public List<SourceTable> listOtherTables() {
        return mappings.keySet().stream().filter(other -> !other.equals(table)).toList();
    }

    public boolean hasTransactions() {
        return getPrimaryTable().findEventTime().isPresent();
    }

    public boolean isDenormalized() {
        return hasTransactions() && table.findEventTime().isEmpty();
    }

    /** Whether each row is an observation of a member's values at the transaction's time. A link has no values. */
    public boolean hasObservations() {
        return isDenormalized() && !table.isLinkTable();
    }

    /** The source's names for a column of this table. */
    public List<String> listSourceNames(Column column) {
        return listSourceNames(table, column);
    }

    /** The source's names for the cell without which a transaction has no row in this fact table. */
    public List<String> listEssentialNames() {
        return table.findAmount().map(this::listSourceNames).orElseGet(this::listItemNames);
    }

    public List<String> listRowKeyNames() {
        return listSourceNames(getPrimaryTable(), getPrimaryTable().keyColumns().getFirst());
    }

    /** The source's names for {@link #ITEM}; empty if neither a mapping nor another table's key names an item. */
    public List<String> listItemNames() {
        SourceTable primary = getPrimaryTable();
        return listItemColumns().reversed().stream()
                .filter(column -> getMapping(primary).columns().containsKey(column.name()))
                .findFirst()
                .or(() -> listItemColumns().stream()
                        .filter(column -> mappings.keySet().stream().anyMatch(other -> hasKey(other, column)))
                        .findFirst())
                .map(column -> listSourceNames(primary, column))
                .orElse(List.of());
    }

    /** Whether this table's rows exist only where the transaction has an item, as a rental or a film does. */
    public boolean requiresItem() {
        return table.equals(getPrimaryTable()) || listItemColumns().stream().anyMatch(column -> hasKey(table, column));
    }

    /** Whether {@code column} is read from the same source columns as the primary table's key. */
    public boolean isRowKey(Column column) {
        return normalizeNames(listSourceNames(column)).equals(normalizeNames(listRowKeyNames()));
    }

    /** The position of the item among the parts of this table's key, if a row without an item has that key too; else -1. */
    int findOptionalPart(Column column) {
        return table.keyColumns().contains(column)
                        && !requiresItem()
                        && listItemNames().size() == 1
                ? normalizeNames(listSourceNames(column))
                        .indexOf(ColumnMatcher.normalizeName(listItemNames().getFirst()))
                : -1;
    }

    /** A denormalized table's column matches its plain name only if no other table could mean that name. */
    boolean canMatchPlainName(Column column) {
        if (!isDenormalized() || column.isCore()) {
            return true;
        }
        return !GENERIC_NAMES.contains(column.name())
                && listOtherTables().stream()
                        .flatMap(other -> other.listValueColumns().stream()
                                .flatMap(value -> listSourceNames(other, value).stream()))
                        .map(ColumnMatcher::normalizeName)
                        .noneMatch(ColumnMatcher.normalizeName(column.name())::equals);
    }

    /** A voided transaction deletes no member, and a column that one table declares concerns no other. */
    public boolean canMarkDeleted(String sourceName) {
        SoftDeletes own = getMapping(table).options().softDeletes();
        if (isDenormalized()) {
            return !own.equals(inheritedSoftDeletes) && own.isDeclared(sourceName);
        }
        return own.isDeclared(sourceName)
                || mappings.values().stream()
                        .noneMatch(other -> other.options().softDeletes().isDeclared(sourceName));
    }

    /** Whether to report a column that this table does not use. The primary table reports those that none uses. */
    public boolean isReportedAsUnused(String sourceName) {
        return table.equals(getPrimaryTable())
                && listOtherTables().stream()
                        .noneMatch(other -> new SharedSource(other, mappings, inheritedSoftDeletes).isUsed(sourceName));
    }

    private boolean isUsed(String sourceName) {
        SoftDeletes softDeletes = getMapping(table).options().softDeletes();
        return new ColumnMatcher(table, toSettings()).findColumn(sourceName).isPresent()
                || ColumnMatcher.isCurrency(table, sourceName)
                || (canMarkDeleted(sourceName)
                        && softDeletes.classifyColumn(table, sourceName, false).isPresent());
    }

    /** The declared settings, plus the mappings of the virtual columns and of an observation's time. */
    private TableSettings toSettings() {
        Map<String, List<String>> columns = new TreeMap<>(getMapping(table).columns());
        if (!listItemNames().isEmpty()) {
            columns.put(ITEM.name(), listItemNames());
        }
        if (hasObservations()) {
            columns.put(ROW_KEY.name(), listRowKeyNames());
            getPrimaryTable()
                    .findEventTime()
                    .map(time -> listSourceNames(getPrimaryTable(), time))
                    .filter(names -> !names.isEmpty()
                            && !listSourceNames(SourceTable.UPDATED_AT).isEmpty())
                    .ifPresent(names -> columns.putIfAbsent(SourceTable.UPDATED_AT.name(), names));
        }
        return getMapping(table).withSharing(this, columns);
    }

    /** What a transaction is about: the identifying references that not every source has. */
    private List<Column> listItemColumns() {
        return getPrimaryTable().identifyingColumns().stream()
                .filter(column -> column.requirement() == Column.Requirement.OPTIONAL)
                .toList();
    }

    /** Empty for a constant. */
    private List<String> listSourceNames(SourceTable owner, Column column) {
        TableSettings mapping = getMapping(owner);
        return mapping.constants().containsKey(column.name())
                ? List.of()
                : mapping.columns().getOrDefault(column.name(), List.of(column.name()));
    }

    private TableSettings getMapping(SourceTable owner) {
        return Optional.ofNullable(mappings.get(owner)).orElseThrow();
    }

    private static boolean hasKey(SourceTable candidate, Column column) {
        return candidate.keyColumns().getFirst().name().equals(column.name());
    }

    private static List<String> normalizeNames(List<String> names) {
        return names.stream().map(ColumnMatcher::normalizeName).toList();
    }
}
