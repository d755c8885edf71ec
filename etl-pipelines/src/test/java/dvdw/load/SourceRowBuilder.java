package dvdw.load;

import dvdw.extract.SourceTables;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An immutable source row for tests. Core columns default to 1 or 2024-01-15, and the others are empty. */
public record SourceRowBuilder(SourceTable table, Map<String, String> values) {
    public static SourceRowBuilder of(SourceTable table, long id) {
        SourceRowBuilder row = new SourceRowBuilder(table, Map.of());
        for (Column column : table.columns()) {
            if (column.isCore()) {
                row = row.with(column.name(), column.type() == Column.Type.EVENT ? "2024-01-15" : "1");
            }
        }
        return row.with(table.keyColumns().getFirst().name(), id);
    }

    /** A mutable list of {@code count} rows, with consecutive ids from {@code firstId}. */
    public static List<SourceRowBuilder> createRows(int firstId, int count, IntFunction<SourceRowBuilder> rowForId) {
        return new ArrayList<>(
                IntStream.range(firstId, firstId + count).mapToObj(rowForId).toList());
    }

    public static SourceRowBuilder customer(long id) {
        return of(SourceTables.CUSTOMER, id).with("store_id", 1).with("address_id", id);
    }

    public static SourceRowBuilder address(long id) {
        return of(SourceTables.ADDRESS, id);
    }

    public static SourceRowBuilder city(long id, String name) {
        return of(SourceTables.CITY, id).with("city", name);
    }

    public static SourceRowBuilder staff(long id) {
        return of(SourceTables.STAFF, id).with("store_id", 1);
    }

    public static SourceRowBuilder store(long id) {
        return of(SourceTables.STORE, id);
    }

    public static SourceRowBuilder film(long id, String title) {
        return of(SourceTables.FILM, id).with("title", title);
    }

    public static SourceRowBuilder category(long id, String name) {
        return of(SourceTables.CATEGORY, id).with("name", name);
    }

    public static SourceRowBuilder filmCategory(long filmId, long categoryId) {
        return of(SourceTables.FILM_CATEGORY, filmId).with("category_id", categoryId);
    }

    public static SourceRowBuilder filmActor(long filmId, long actorId) {
        return of(SourceTables.FILM_ACTOR, filmId).with("actor_id", actorId);
    }

    public static SourceRowBuilder copy(long id) {
        return of(SourceTables.INVENTORY, id);
    }

    public static SourceRowBuilder rental(long id, String rentedAt) {
        return of(SourceTables.RENTAL, id).with("rental_date", rentedAt);
    }

    public static SourceRowBuilder payment(long id, String paidAt, String amount) {
        return of(SourceTables.PAYMENT, id).with("payment_date", paidAt).with("amount", amount);
    }

    public SourceRowBuilder with(String column, Object value) {
        if (table.columns().stream().map(Column::name).noneMatch(column::equals)) {
            throw new IllegalArgumentException(table.name() + " has no column " + column);
        }
        Map<String, String> newValues = new HashMap<>(values);
        newValues.put(column, value.toString());
        return new SourceRowBuilder(table, newValues);
    }

    public SourceRowBuilder withCustomer(long customerId) {
        return with("customer_id", customerId);
    }

    public SourceRowBuilder withStore(long storeId) {
        return with("store_id", storeId);
    }

    public SourceRowBuilder withCity(long cityId) {
        return with("city_id", cityId);
    }

    public SourceRowBuilder updatedAt(String lastUpdate) {
        return with("last_update", lastUpdate);
    }

    List<String> listCells() {
        return listColumnNames(table).stream()
                .map(name -> values.getOrDefault(name, ""))
                .toList();
    }

    /** Sakila's layout, which has no fallback columns. */
    static List<String> listColumnNames(SourceTable table) {
        return table.columns().stream()
                .filter(column -> column.primaryName() == null)
                .map(Column::name)
                .toList();
    }
}
