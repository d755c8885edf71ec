package dvdw.api.init;

import static dvdw.api.init.ColumnRole.ADDRESS;
import static dvdw.api.init.ColumnRole.AMOUNT;
import static dvdw.api.init.ColumnRole.CATEGORY;
import static dvdw.api.init.ColumnRole.CITY;
import static dvdw.api.init.ColumnRole.COPY_KEY;
import static dvdw.api.init.ColumnRole.CUSTOMER_KEY;
import static dvdw.api.init.ColumnRole.EMAIL;
import static dvdw.api.init.ColumnRole.FILM_KEY;
import static dvdw.api.init.ColumnRole.FIRST_NAME;
import static dvdw.api.init.ColumnRole.FULL_NAME;
import static dvdw.api.init.ColumnRole.LAST_NAME;
import static dvdw.api.init.ColumnRole.OWN_KEY;
import static dvdw.api.init.ColumnRole.PAYMENT_DATE;
import static dvdw.api.init.ColumnRole.PAYMENT_KEY;
import static dvdw.api.init.ColumnRole.PAYMENT_METHOD;
import static dvdw.api.init.ColumnRole.PHONE;
import static dvdw.api.init.ColumnRole.POSTAL_CODE;
import static dvdw.api.init.ColumnRole.RATING;
import static dvdw.api.init.ColumnRole.RECEIPT;
import static dvdw.api.init.ColumnRole.RENTAL_DATE;
import static dvdw.api.init.ColumnRole.RETURN_DATE;
import static dvdw.api.init.ColumnRole.STAFF_KEY;
import static dvdw.api.init.ColumnRole.STORE_KEY;
import static dvdw.api.init.ColumnRole.TERMINAL;
import static dvdw.api.init.ColumnRole.TITLE;
import static dvdw.api.init.ColumnRole.UPDATED_AT;
import static dvdw.extract.SourceTables.CUSTOMER;
import static dvdw.extract.SourceTables.FILM;
import static dvdw.extract.SourceTables.INVENTORY;
import static dvdw.extract.SourceTables.PAYMENT;
import static dvdw.extract.SourceTables.RENTAL;
import static dvdw.extract.SourceTables.STAFF;
import static dvdw.extract.SourceTables.STORE;

import dvdw.extract.SourceTables;
import dvdw.model.SourceTable;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.profile.ColumnProfile;
import dvdw.source.profile.TableProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Proposes which table of the rental model each profiled table feeds, and from which columns. */
final class MappingDrafter {
    private static final Map<SourceTable, List<String>> TABLE_SYNONYMS = Map.of(
            RENTAL, List.of("hire", "loan", "checkout"),
            CUSTOMER, List.of("member", "client", "patron"),
            FILM, List.of("movie", "title", "catalogue", "catalog"),
            INVENTORY, List.of("stock", "copy", "disc", "item"),
            STAFF, List.of("employee", "clerk"),
            STORE, List.of("branch", "shop"));

    /** A few repeated rows do not disqualify a key; the load reports them. */
    private static final double MIN_KEY_DISTINCT_RATIO = 0.995;

    private final Map<SourceTable, TableDraft> ownTables = new HashMap<>();
    private final Map<SourceTable, TableDraft> derivedTables = new HashMap<>();

    void addProfile(TableProfile profile) {
        Optional<SourceTable> table = findTable(profile);
        if (table.isEmpty()) {
            return;
        }
        TableDraft draft = draftOwnTable(new ColumnMapper(profile, table.get()).mapEqualNames());
        // A table with the model's own name takes precedence over a synonym, and over a partition such as
        // payment_p2024.
        boolean hasModelName = profile.getName().equalsIgnoreCase(table.get().name());
        if (hasModelName || !ownTables.containsKey(table.get())) {
            ownTables.put(table.get(), draft);
            if (table.get().equals(RENTAL)) {
                deriveTables(profile, draft);
            }
        }
    }

    /**
     * In the model's order. A table is derived from the rentals only if the source has none of its own. If no table
     * was recognized, the user has to map the rentals, from {@code defaultName}.
     */
    List<TableDraft> listDrafts(String defaultName) {
        if (ownTables.isEmpty()) {
            var rental = new TableDraft(RENTAL, defaultName);
            Stream.of("rental_id", "rental_date", "customer_id", "inventory_id", "return_date")
                    .forEach(column -> rental.openQuestions().put(column, "no column has a known name for it"));
            return List.of(rental);
        }
        return SourceTables.ALL.stream()
                .map(table -> ownTables.getOrDefault(table, derivedTables.get(table)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** A sheet of transactions is recognized by its columns, because it may have any name. */
    private static Optional<SourceTable> findTable(TableProfile profile) {
        ParsedFileName name = ParsedFileName.of(profile.getName());
        var columns = new ColumnMapper(profile, RENTAL);
        boolean hasRentalColumns = !columns.findColumns(RENTAL_DATE).isEmpty()
                && Stream.of(COPY_KEY, FILM_KEY, TITLE)
                        .anyMatch(role -> !columns.findColumns(role).isEmpty());
        return SourceTables.ALL.stream()
                .filter(table -> name.matchesTable(table.name())
                        || TABLE_SYNONYMS.getOrDefault(table, List.of()).stream()
                                .anyMatch(name::matchesTable))
                .findFirst()
                .or(() -> Optional.of(RENTAL).filter(_ -> hasRentalColumns));
    }

    private static TableDraft draftOwnTable(ColumnMapper mapper) {
        switch (mapper.draft().table().name()) {
            case "rental" -> mapRental(mapper);
            case "payment" ->
                mapPayment(mapper.map("payment_id", PAYMENT_KEY, OWN_KEY, RECEIPT))
                        .map("payment_date", PAYMENT_DATE, RENTAL_DATE);
            case "customer" ->
                mapCustomer(mapper.map("customer_id", CUSTOMER_KEY, OWN_KEY)).map("store_id", STORE_KEY);
            case "film" -> mapFilm(mapper.map("film_id", FILM_KEY, OWN_KEY, TITLE));
            case "inventory" -> mapInventory(mapper.map("inventory_id", COPY_KEY, OWN_KEY));
            case "staff" -> mapName(mapper.map("staff_id", STAFF_KEY, OWN_KEY)).map("store_id", STORE_KEY);
            case "store" -> mapper.map("store_id", STORE_KEY, OWN_KEY);
            default -> mapper.map(mapper.draft().table().keyColumns().getFirst().name(), OWN_KEY);
        }
        return mapper.map(SourceTable.UPDATED_AT.name(), UPDATED_AT).finish();
    }

    private static void mapRental(ColumnMapper mapper) {
        mapper.mapTo("rental_id", findRentalKey(mapper))
                .ask(
                        "rental_id",
                        "no column or combination with a receipt number is unique. If several files number"
                                + " their receipts independently, declare each as a source with local_keys: [rental, payment]")
                .map("rental_date", RENTAL_DATE)
                .map("return_date", RETURN_DATE)
                .map("customer_id", CUSTOMER_KEY)
                .map("inventory_id", COPY_KEY)
                .map("staff_id", STAFF_KEY);
        if (mapper.findColumns(COPY_KEY).isEmpty()) {
            mapper.map("film_id", FILM_KEY, TITLE).map("store_id", STORE_KEY);
        }
        if (!mapper.findColumns(FULL_NAME).isEmpty()) {
            mapper.ask(
                    "customer_id", "no member number. A name can serve as the key, but merges customers who share it");
        }
    }

    /**
     * A receipt number is qualified by its terminal and store even if it is unique so far, because they may number
     * their receipts independently, and a key cannot be changed after the first load.
     */
    private static List<ColumnProfile> findRentalKey(ColumnMapper mapper) {
        List<List<ColumnProfile>> candidates = new ArrayList<>();
        mapper.findColumns(OWN_KEY).forEach(column -> candidates.add(List.of(column)));
        for (ColumnProfile receipt : mapper.findColumns(RECEIPT)) {
            List<ColumnProfile> qualified = Stream.of(
                            mapper.findColumns(STORE_KEY), mapper.findColumns(TERMINAL), List.of(receipt))
                    .flatMap(List::stream)
                    .filter(column -> column.nullRatio() == 0 || column.equals(receipt))
                    .toList();
            candidates.add(qualified);
            Stream.of(COPY_KEY, FILM_KEY, TITLE)
                    .flatMap(role -> mapper.findColumns(role).stream())
                    .findFirst()
                    .map(item ->
                            Stream.concat(qualified.stream(), Stream.of(item)).toList())
                    .filter(withItem -> mapper.profile().countDistinct(withItem)
                            > mapper.profile().countDistinct(qualified))
                    .ifPresent(withItem -> candidates.set(candidates.size() - 1, withItem));
        }
        return candidates.stream()
                .filter(key -> mapper.profile().countDistinct(key)
                        >= MIN_KEY_DISTINCT_RATIO * mapper.profile().getRowCount())
                .findFirst()
                .orElse(List.of());
    }

    private void deriveTables(TableProfile profile, TableDraft rental) {
        derivedTables.clear();
        var columns = new ColumnMapper(profile, RENTAL);
        if (!columns.findColumns(AMOUNT).isEmpty()) {
            derivedTables.put(PAYMENT, derivePayment(profile, rental));
        }
        List<ColumnProfile> copyKey = rental.getColumns("inventory_id");
        boolean hasFilm = Stream.of(FILM_KEY, TITLE)
                .anyMatch(role -> !columns.findColumns(role).isEmpty());
        if (hasFilm && !copyKey.isEmpty()) {
            addDerived(mapInventory(new ColumnMapper(profile, INVENTORY).mapTo("inventory_id", copyKey)));
        }
        if (hasFilm) {
            addDerived(mapFilm(new ColumnMapper(profile, FILM).map("film_id", FILM_KEY, TITLE)));
        }
        if (!rental.getColumns("customer_id").isEmpty()) {
            addDerived(mapCustomer(
                    new ColumnMapper(profile, CUSTOMER).mapTo("customer_id", rental.getColumns("customer_id"))));
        }
        List<ColumnProfile> staffKey = rental.getColumns("staff_id");
        if (isName(staffKey)) {
            addDerived(
                    new ColumnMapper(profile, STAFF).mapTo("staff_id", staffKey).mapTo("full_name", staffKey));
        }
        List<ColumnProfile> storeKey = columns.findColumns(STORE_KEY);
        if (isName(storeKey)) {
            addDerived(
                    new ColumnMapper(profile, STORE).mapTo("store_id", storeKey).mapTo("name", storeKey));
        }
    }

    private static boolean isName(List<ColumnProfile> key) {
        return key.size() == 1 && !key.getFirst().type().isNumeric();
    }

    /** A table with nothing but its key is left out, because the load infers its members anyway. */
    private void addDerived(ColumnMapper mapper) {
        TableDraft draft = mapper.finish();
        if (draft.columns().size() + draft.openQuestions().size() > 1) {
            derivedTables.put(draft.table(), draft);
        }
    }

    private static TableDraft derivePayment(TableProfile profile, TableDraft rental) {
        var mapper = new ColumnMapper(profile, PAYMENT);
        List<ColumnProfile> rentalKey = rental.getColumns("rental_id");
        boolean hasSeveralRowsPerReceipt = rentalKey.size() > 1 && !RECEIPT.matches(rentalKey.getLast());
        if (hasSeveralRowsPerReceipt && repeatsAmountPerReceipt(mapper, rentalKey)) {
            mapper.ask(
                    "payment_id",
                    "the rows of a receipt all have the same amount. If it is each row's own, use the"
                            + " columns of rental_id; if it is the receipt's total, first keep it on only one of its rows");
        }
        return mapPayment(mapper.mapTo("payment_id", rentalKey).mapTo("rental_id", rentalKey))
                .map("payment_date", PAYMENT_DATE, RENTAL_DATE)
                .finish();
    }

    private static boolean repeatsAmountPerReceipt(ColumnMapper mapper, List<ColumnProfile> rentalKey) {
        List<ColumnProfile> receipt = rentalKey.subList(0, rentalKey.size() - 1);
        return mapper.findColumns(AMOUNT).stream()
                .anyMatch(amount -> mapper.profile()
                                .countDistinct(Stream.concat(receipt.stream(), Stream.of(amount))
                                        .toList())
                        == mapper.profile().countDistinct(receipt));
    }

    private static ColumnMapper mapPayment(ColumnMapper mapper) {
        return mapper.map("customer_id", CUSTOMER_KEY)
                .map("staff_id", STAFF_KEY)
                .map("amount", AMOUNT)
                .map("payment_method", PAYMENT_METHOD);
    }

    private static ColumnMapper mapCustomer(ColumnMapper mapper) {
        return mapName(mapper)
                .map("email", EMAIL)
                .map("phone", PHONE)
                .map("address", ADDRESS)
                .map("postal_code", POSTAL_CODE)
                .map("city", CITY);
    }

    private static ColumnMapper mapName(ColumnMapper mapper) {
        return mapper.findColumns(LAST_NAME).isEmpty()
                ? mapper.map("full_name", FULL_NAME)
                : mapper.map("first_name", FIRST_NAME).map("last_name", LAST_NAME);
    }

    private static ColumnMapper mapFilm(ColumnMapper mapper) {
        return mapper.map("title", TITLE).map("category", CATEGORY).map("rating", RATING);
    }

    private static ColumnMapper mapInventory(ColumnMapper mapper) {
        return mapper.map("film_id", FILM_KEY, TITLE).map("store_id", STORE_KEY);
    }
}
