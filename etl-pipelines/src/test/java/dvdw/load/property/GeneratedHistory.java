package dvdw.load.property;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A random history of two stores over a few days: every state of every source row, with its start time. */
final class GeneratedHistory {
    static final LocalDate FIRST_DAY = LocalDate.of(2024, 3, 1);
    static final List<Integer> STORES = List.of(1, 2);
    private static final int MEMBER_COUNT = 3;

    /**
     * @param store the store whose export contains the row; 0 if both do
     * @param lastUpdate the source's last_update, which may differ from {@code since}
     * @param values by column; null for a deleted row
     */
    record State(
            String table,
            int id,
            int store,
            LocalDateTime since,
            LocalDateTime lastUpdate,
            @Nullable SortedMap<String, Object> values) {
        String key() {
            return table + " " + id;
        }
    }

    private final Random random;
    private final boolean hasDeletions;
    private final List<State> states = new ArrayList<>();
    private final int dayCount;
    private int lastFactId;
    private boolean isTypoPending;

    GeneratedHistory(Random random, int dayCount, boolean hasDeletions) {
        this.random = random;
        this.dayCount = dayCount;
        this.hasDeletions = hasDeletions;
        this.isTypoPending = random.nextBoolean();
        LocalDateTime start = FIRST_DAY.minusDays(30).atTime(9, 0, 30);
        for (int id = 1; id <= MEMBER_COUNT; id++) {
            addCustomer(id, start);
            addCopy(id, start);
        }
        // Most copies are never transferred.
        for (int id = 11; id <= 18; id++) {
            addState("inventory", id, 1 + id % 2, start, start, Map.of("film_id", 1, "store_id", 1 + id % 2));
        }
        for (int day = 0; day < dayCount; day++) {
            if (day > 0) {
                changeMembers(FIRST_DAY.plusDays(day));
                changeFacts(FIRST_DAY.plusDays(day));
            }
            for (int store : STORES) {
                addRentalsAndPayments(FIRST_DAY.plusDays(day), store);
            }
        }
    }

    int dayCount() {
        return dayCount;
    }

    /** Store 2 closes, and saves its export, three hours before store 1. */
    static LocalDateTime getClosingTime(int day, int store) {
        return FIRST_DAY.plusDays(day).atTime(store == 2 ? 18 : 21, 0);
    }

    /** By key, deleted rows included. */
    SortedMap<String, State> getStatesAt(LocalDateTime time) {
        SortedMap<String, State> current = new TreeMap<>();
        states.stream()
                .filter(state -> !state.since().isAfter(time))
                .sorted(Comparator.comparing(State::since))
                .forEach(state -> current.put(state.key(), state));
        return current;
    }

    /** The successive values of a member's column, without consecutive duplicates. */
    List<String> listValues(String table, int id, String column) {
        List<String> values = new ArrayList<>();
        states.stream()
                .filter(state -> state.key().equals(table + " " + id))
                .map(state -> String.valueOf(state.values().get(column)))
                .filter(value -> values.isEmpty() || !values.getLast().equals(value))
                .forEach(values::add);
        return values;
    }

    /** Each column has only two values, so that many changes revert an earlier one. */
    private void changeMembers(LocalDate day) {
        for (int id = 1; id <= MEMBER_COUNT; id++) {
            if (random.nextBoolean()) {
                addCustomer(id, day.atTime(8 + random.nextInt(12), 7, random.nextInt(60)));
            }
            if (random.nextBoolean()) {
                addCopy(id, day.atTime(8, id, random.nextInt(60)));
            }
        }
    }

    private void addCustomer(int id, LocalDateTime time) {
        String email = (random.nextBoolean() ? "a" : "b") + "@example.org";
        addState("customer", id, 0, time, time, Map.of("store_id", 1, "address_id", "", "email", email));
    }

    private void addCopy(int id, LocalDateTime time) {
        int store = 1 + random.nextInt(2);
        addState("inventory", id, store, time, time, Map.of("film_id", 1, "store_id", store));
    }

    /** A rental and its payment in the morning, and another in the hour before closing. */
    private void addRentalsAndPayments(LocalDate day, int store) {
        for (int hour : List.of(10, store == 2 ? 17 : 20)) {
            LocalDateTime time = day.atTime(hour, 10 + random.nextInt(40), random.nextInt(60));
            int id = ++lastFactId;
            int customer = 1 + random.nextInt(MEMBER_COUNT);
            int copy = 1 + random.nextInt(MEMBER_COUNT);
            LocalDateTime rentedAt = maybeInjectTypo(time);
            addState(
                    "rental",
                    id,
                    store,
                    time,
                    random.nextBoolean() ? rentedAt : time,
                    Map.of(
                            "rental_date",
                            rentedAt,
                            "inventory_id",
                            copy,
                            "customer_id",
                            customer,
                            "staff_id",
                            store,
                            "return_date",
                            ""));
            LocalDateTime paidAt = maybeInjectTypo(time);
            addState(
                    "payment",
                    id,
                    store,
                    time,
                    random.nextBoolean() ? paidAt : time,
                    Map.of(
                            "payment_date",
                            paidAt,
                            "rental_id",
                            id,
                            "customer_id",
                            customer,
                            "staff_id",
                            store,
                            "amount",
                            generateAmount()));
        }
    }

    private LocalDateTime maybeInjectTypo(LocalDateTime time) {
        boolean isMistyped = isTypoPending && random.nextInt(10) == 0;
        isTypoPending &= !isMistyped;
        return isMistyped ? time.plusYears(1) : time;
    }

    /**
     * Adds returns, corrected dates and amounts, and at most one deleted morning payment: an export with none of its
     * previous keys could not be distinguished from another store's.
     */
    private void changeFacts(LocalDate day) {
        boolean canDelete = hasDeletions;
        for (State state : getStatesAt(day.atStartOfDay()).values()) {
            boolean isRental = state.table().equals("rental");
            if (state.values() == null || !(isRental || state.table().equals("payment"))) {
                continue;
            }
            LocalDateTime time = day.atTime(9 + random.nextInt(8), random.nextInt(60), random.nextInt(60));
            SortedMap<String, Object> values = new TreeMap<>(state.values());
            String dateColumn = state.table() + "_date";
            LocalDateTime lastUpdate = time;
            if (values.get(dateColumn) instanceof LocalDateTime date && date.getYear() > 2024 && random.nextBoolean()) {
                values.put(dateColumn, date.minusYears(1));
            } else if (isRental && values.get("return_date").equals("") && random.nextBoolean()) {
                values.put("return_date", time);
            } else if (!isRental && random.nextInt(4) == 0) {
                values.put("amount", generateAmount());
                // A manual edit does not change last_update.
                lastUpdate = random.nextBoolean() ? state.lastUpdate() : time;
            } else if (!isRental && canDelete && state.id() % 2 == 1 && random.nextInt(4) == 0) {
                canDelete = false;
                values = null;
            } else {
                continue;
            }
            states.add(new State(state.table(), state.id(), state.store(), time, lastUpdate, values));
        }
    }

    private String generateAmount() {
        return (1 + random.nextInt(3)) + ".50";
    }

    private void addState(
            String table,
            int id,
            int store,
            LocalDateTime since,
            LocalDateTime lastUpdate,
            Map<String, Object> values) {
        states.add(new State(table, id, store, since, lastUpdate, new TreeMap<>(values)));
    }
}
