package dvdw.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of the source model and of staging. Its key columns come first, and its update timestamp last.
 *
 * @param identifyingColumns a row with a stored key, but another event time and another value in one of these, is a key collision
 */
public record SourceTable(String name, int keyLength, List<Column> columns, List<Column> identifyingColumns) {
    public static final Column UPDATED_AT = Column.optional("last_update", Column.Type.TIME);

    /** A table whose key is its name followed by {@code _id}. */
    public static SourceTable of(String name, Column... values) {
        return withKey(name, List.of(name + "_id"), values);
    }

    /** A many-to-many link table, whose key is its two foreign keys. */
    public static SourceTable links(String name, String owner, String member) {
        return withKey(name, List.of(owner, member));
    }

    private static SourceTable withKey(String name, List<String> key, Column... values) {
        return new SourceTable(
                name,
                key.size(),
                Stream.of(
                                key.stream().map(id -> Column.required(id, Column.Type.ID)),
                                Stream.of(values),
                                Stream.of(UPDATED_AT))
                        .flatMap(columns -> columns)
                        .toList(),
                List.of());
    }

    public SourceTable identifiedBy(String... names) {
        return new SourceTable(
                name,
                keyLength,
                columns,
                columns.stream()
                        .filter(column -> List.of(names).contains(column.name()))
                        .toList());
    }

    public List<Column> keyColumns() {
        return columns.subList(0, keyLength);
    }

    /** The columns between the key and the update timestamp. */
    public List<Column> listValueColumns() {
        return columns.subList(keyLength, columns.size() - 1);
    }

    public List<Column> eventColumns() {
        return columns.stream()
                .filter(column -> column.type() == Column.Type.EVENT)
                .toList();
    }

    /** In the order of {@code etl_utc_offsets}. */
    public List<Column> timeColumns() {
        return columns.stream().filter(column -> column.type().isTime()).toList();
    }

    public boolean isLinkTable() {
        return keyLength > 1;
    }

    /** Present for the tables that feed facts. */
    public Optional<Column> findEventTime() {
        return findFirstRequired(Column.Type.EVENT);
    }

    /** The amount whose control total is reconciled. */
    public Optional<Column> findAmount() {
        return findFirstRequired(Column.Type.MONEY);
    }

    private Optional<Column> findFirstRequired(Column.Type type) {
        return columns.stream()
                .filter(column -> column.type() == type && column.isRequired())
                .findFirst();
    }

    public boolean hasEvents() {
        return !eventColumns().isEmpty();
    }
}
