package dvdw.load.property;

import static dvdw.extract.SourceTables.ADDRESS;
import static dvdw.extract.SourceTables.CITY;
import static dvdw.extract.SourceTables.CUSTOMER;
import static dvdw.extract.SourceTables.FILM;
import static dvdw.extract.SourceTables.INVENTORY;
import static dvdw.extract.SourceTables.PAYMENT;
import static dvdw.extract.SourceTables.RENTAL;
import static dvdw.extract.SourceTables.STAFF;
import static dvdw.extract.SourceTables.STORE;

import dvdw.load.SourceRowBuilder;
import dvdw.model.SourceTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A naive implementation of the star schema, which evaluates the source's state at each timestamp. {@code changes} is
 * ordered by last_update, and all timestamps have one format, so that they compare as text.
 */
record ReferenceModel(List<SourceRowBuilder> changes) {
    private static final String NULL = "null";
    private static final String BEGINNING_OF_TIME = "1900-01-01 00:00";
    private static final String END_OF_TIME = "9999";

    /** Each as "id | version | start | name | e-mail | city". */
    List<String> listCustomerVersions() {
        List<String> versions = new ArrayList<>();
        for (String id : listIds("customer_id", CUSTOMER, RENTAL, PAYMENT)) {
            String name = getValue(CUSTOMER, id, "last_name", END_OF_TIME);
            addVersions(id, (customerId, at) -> name + " | " + formatCustomer(customerId, at), versions);
        }
        return versions;
    }

    /** Each as "id | version | start | store | is manager". */
    List<String> listStaffVersions() {
        List<String> versions = new ArrayList<>();
        listIds("staff_id", STAFF, RENTAL, PAYMENT).forEach(id -> addVersions(id, this::formatStaff, versions));
        return versions;
    }

    /** Each as "id | e-mail | city | staff member's store | is manager | store | price". */
    List<String> listRentals() {
        return listIds("rental_id", RENTAL).stream()
                .map(id -> {
                    String at = getValue(RENTAL, id, "rental_date", END_OF_TIME);
                    String film = getValue(INVENTORY, getValue(RENTAL, id, "inventory_id", END_OF_TIME), "film_id", at);
                    return String.join(
                            " | ",
                            id,
                            formatCustomer(getValue(RENTAL, id, "customer_id", END_OF_TIME), at),
                            formatStaff(getValue(RENTAL, id, "staff_id", END_OF_TIME), at),
                            getRentalStore(id),
                            getValue(FILM, film, "rental_rate", at));
                })
                .toList();
    }

    /** Each as "id | amount | e-mail | city | store". */
    List<String> listPayments() {
        return listIds("payment_id", PAYMENT).stream()
                .map(id -> {
                    String at = getValue(PAYMENT, id, "payment_date", END_OF_TIME);
                    String rental = getValue(PAYMENT, id, "rental_id", END_OF_TIME);
                    return String.join(
                            " | ",
                            id,
                            getValue(PAYMENT, id, "amount", END_OF_TIME),
                            formatCustomer(getValue(PAYMENT, id, "customer_id", END_OF_TIME), at),
                            listIds("rental_id", RENTAL).contains(rental)
                                    ? getRentalStore(rental)
                                    : getValue(STAFF, getValue(PAYMENT, id, "staff_id", END_OF_TIME), "store_id", at));
                })
                .toList();
    }

    private String getRentalStore(String id) {
        return getValue(
                INVENTORY,
                getValue(RENTAL, id, "inventory_id", END_OF_TIME),
                "store_id",
                getValue(RENTAL, id, "rental_date", END_OF_TIME));
    }

    private String formatCustomer(String id, String at) {
        String city = getValue(ADDRESS, getValue(CUSTOMER, id, "address_id", at), "city_id", at);
        return getValue(CUSTOMER, id, "email", at) + " | " + getValue(CITY, city, "city", at);
    }

    private String formatStaff(String id, String at) {
        boolean isManager = listIds("store_id", STORE).stream()
                .anyMatch(
                        store -> getValue(STORE, store, "manager_staff_id", at).equals(id));
        boolean isKnown = listIds("staff_id", STAFF).contains(id);
        return getValue(STAFF, id, "store_id", at) + " | " + (isKnown ? isManager : NULL);
    }

    private void addVersions(String id, BiFunction<String, String, String> stateAt, List<String> versions) {
        String previous = "";
        int version = 0;
        for (String timestamp : Stream.concat(
                        Stream.of(BEGINNING_OF_TIME), changes.stream().map(ReferenceModel::getLastUpdate))
                .toList()) {
            String state = stateAt.apply(id, timestamp);
            if (!state.equals(previous)) {
                versions.add(id + " | " + ++version + " | " + timestamp + " | " + state);
            }
            previous = state;
        }
    }

    /** The value in the last row up to {@code at} or, if there is none, in the first row. */
    private String getValue(SourceTable table, String id, String column, String at) {
        return changes.stream()
                .filter(row ->
                        row.table().equals(table) && id.equals(row.values().get(table.name() + "_id")))
                .reduce((previous, next) -> getLastUpdate(next).compareTo(at) <= 0 ? next : previous)
                .map(row -> row.values().get(column))
                .filter(value -> !value.isEmpty())
                .orElse(NULL);
    }

    private List<String> listIds(String column, SourceTable... tables) {
        return changes.stream()
                .filter(row -> List.of(tables).contains(row.table()))
                .map(row -> row.values().get(column))
                .distinct()
                .sorted()
                .toList();
    }

    private static String getLastUpdate(SourceRowBuilder row) {
        return row.values().get("last_update");
    }
}
