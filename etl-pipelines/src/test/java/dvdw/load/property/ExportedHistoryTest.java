package dvdw.load.property;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadRequest;
import dvdw.load.WarehouseDump;
import dvdw.load.WarehouseFixture;
import dvdw.load.property.ExportStyle.SavedExport;
import dvdw.load.property.GeneratedHistory.State;
import dvdw.quality.Check;
import dvdw.quality.CheckRegistry;
import dvdw.warehouse.Failure;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/**
 * Generates random histories, exports each in a random {@link ExportStyle}, and loads the exports in order and shuffled.
 * {@code -Dtest.histories=N} sets the number of histories, and {@code -Dtest.firstSeed=N} the first seed.
 */
class ExportedHistoryTest {
    private static final int HISTORY_COUNT = Integer.getInteger("test.histories", 100);
    private static final int FIRST_SEED = Integer.getInteger("test.firstSeed", 1);
    /** A copy moves between two stores' snapshots on consecutive days, with a date-only last_update. */
    private static final int REPEATED_TRANSFER_SEED = 1473;

    /** Disables the warnings, which change no data and take a third of the time of so small a load. */
    private static final String SETTINGS = CheckRegistry.BUILT_IN.all().stream()
            .filter(check -> check.severity() == Check.Severity.WARN)
            .map(check -> check.name() + ": {severity: off}")
            .collect(joining(", ", "checks: {", "}"));

    private static final String CURRENT_ROWS_QUERY = """
            select 'customer ' || customer_id, email from dw.dim_customer where is_current and email is not null and not is_deleted
            union all
            select 'inventory ' || inventory_id, store_id::text from dw.dim_copy where is_current and store_id is not null and not is_deleted
            union all
            select 'rental ' || rental_id, concat_ws(' ', to_char(rented_at, 'YYYY-MM-DD"T"HH24:MI'), to_char(returned_at, 'YYYY-MM-DD"T"HH24:MI'))
            from dw.fact_rental
            union all
            select 'payment ' || payment_id, to_char(paid_at, 'YYYY-MM-DD"T"HH24:MI') || ' ' || amount from dw.fact_payment""";

    @Test
    void orderedExportsMatchTheHistoryAndShuffledOnesAreRefusedOrConsistent() throws Exception {
        List<String> failures = new ArrayList<>();
        try (var executor = Executors.newFixedThreadPool(2)) {
            for (Future<Optional<String>> result : executor.invokeAll(IntStream.concat(
                            IntStream.range(FIRST_SEED, FIRST_SEED + HISTORY_COUNT),
                            IntStream.of(REPEATED_TRANSFER_SEED))
                    .<Callable<Optional<String>>>mapToObj(seed -> () -> findFailure(seed))
                    .toList())) {
                result.get().ifPresent(failures::add);
            }
        }

        assertThat(failures).isEmpty();
    }

    private static Optional<String> findFailure(int seed) {
        var random = new Random(new SplittableRandom(seed).nextLong());
        ExportStyle style = ExportStyle.createRandom(random);
        var history = new GeneratedHistory(
                random,
                style.isPerStore() ? 3 : 3 + random.nextInt(2),
                style.content() == ExportStyle.Content.SNAPSHOT);
        List<SavedExport> exports = style.createExports(history, random);
        List<SavedExport> shuffled = new ArrayList<>(exports);
        Collections.shuffle(shuffled, random);
        try {
            loadInOrder(history, style, exports, random);
            loadShuffled(history, style, shuffled);
            return Optional.empty();
        } catch (AssertionError | Failure e) {
            return Optional.of("\nSeed " + seed + ", " + style + ": " + e.getMessage());
        }
    }

    private static void loadInOrder(
            GeneratedHistory history, ExportStyle style, List<SavedExport> exports, Random random) {
        try (var fixture = new WarehouseFixture()) {
            for (SavedExport export : exports) {
                writeFiles(fixture, export);
                // Dated files may accumulate for days before they are loaded.
                if (style.naming() != ExportStyle.Naming.DATED_FILES
                        || style.isPerStore()
                        || export.equals(exports.getLast())
                        || random.nextBoolean()) {
                    load(fixture, style, export);
                }
            }
            LocalDateTime end = GeneratedHistory.getClosingTime(history.dayCount() - 1, 1);
            assertThat(fetchCurrentRows(fixture))
                    .as("in order")
                    .isEqualTo(formatValues(history.getStatesAt(end).values()));
            assertThat(fixture.fetchRows("select as_of::date from etl.batch order by batch_id desc limit 1"))
                    .as("the as-of")
                    .containsExactly(end.toLocalDate().toString());
            assertVersionsMatch(fixture, history, style);
        }
    }

    private static void loadShuffled(GeneratedHistory history, ExportStyle style, List<SavedExport> exports) {
        List<SavedExport> published = new ArrayList<>();
        try (var fixture = new WarehouseFixture()) {
            for (SavedExport export : exports) {
                writeFiles(fixture, export);
                try {
                    load(fixture, style, export);
                    published.add(export);
                } catch (Failure e) {
                    // A dated export is unambiguous in any order.
                    if (style.isDated() || e.kind() != Failure.Kind.REFUSED) {
                        throw e;
                    }
                }
                assertRowsMatchNewestExport(fixture, style, published);
            }
            if (style.isDated()) {
                assertVersionsMatch(fixture, history, style);
            }
            List<String> dumpBeforeRebuild = WarehouseDump.dumpWithKeys(fixture);
            fixture.createLoader().rebuild();
            assertThat(WarehouseDump.dumpWithKeys(fixture).equals(dumpBeforeRebuild))
                    .as("a rebuild changes nothing")
                    .isTrue();
        }
    }

    /** Each row equals its state in the newest published export that contains it. */
    private static void assertRowsMatchNewestExport(
            WarehouseFixture fixture, ExportStyle style, List<SavedExport> published) {
        Map<String, State> newest = new HashMap<>();
        published.stream()
                .sorted(Comparator.comparing(SavedExport::savedAt))
                .flatMap(export -> export.rows().stream())
                .forEach(state -> newest.put(state.key(), state));
        SortedMap<String, String> actual = fetchCurrentRows(fixture);
        // After a transfer, a copy is missing from one store's snapshot, and only the other store's has its new row.
        for (SavedExport export : published) {
            if (style.isPerStore() && style.content() == ExportStyle.Content.SNAPSHOT) {
                newest.values()
                        .removeIf(state -> state.table().equals("inventory")
                                && state.store() == export.store()
                                && !export.rows().contains(state)
                                && !actual.containsKey(state.key()));
            }
        }
        assertThat(actual)
                .as("after %s", published.stream().map(SavedExport::savedAt).toList())
                .isEqualTo(formatValues(newest.values()));
    }

    private static void assertVersionsMatch(WarehouseFixture fixture, GeneratedHistory history, ExportStyle style) {
        for (int id = 1; id <= 3; id++) {
            assertThat(fixture.fetchRows(
                            "select email from dw.dim_customer where customer_id = " + id + " order by version"))
                    .as("versions of customer %d", id)
                    .isEqualTo(history.listValues("customer", id, "email"));
        }
        for (String rental : fixture.fetchRows("""
                select to_char(rented_at, 'YYYY-MM-DD"T"HH24:MI:SS'), customer_id, email, inventory_id, dim_copy.store_id
                from dw.fact_rental join dw.dim_customer using (customer_key) join dw.dim_copy using (copy_key)
                where rented_at < '2025-01-01'""")) {
            String[] cells = rental.split(" \\| ");
            List<SortedMap<String, State>> possibleStates =
                    listValidLookupTimes(style, LocalDateTime.parse(cells[0])).stream()
                            .map(history::getStatesAt)
                            .toList();
            assertThat(cells[2])
                    .as("customer of the rental %s", rental)
                    .isIn(possibleStates.stream()
                            .map(states -> formatValues(states.get("customer " + cells[1])))
                            .toList());
            assertThat(cells[4])
                    .as("store of the rental %s", rental)
                    .isIn(possibleStates.stream()
                            .map(states -> formatValues(states.get("inventory " + cells[3])))
                            .toList());
        }
    }

    /** The times whose version a rental may reference, given the precision of the exports' last_update. */
    private static List<LocalDateTime> listValidLookupTimes(ExportStyle style, LocalDateTime rentedAt) {
        LocalDateTime startOfDay = rentedAt.toLocalDate().atStartOfDay();
        return switch (style.precision()) {
            case EXACT, SOMETIMES_MINUTE -> List.of(rentedAt);
            case DAY -> List.of(startOfDay.plusDays(1));
            // An undated change takes effect after the events loaded so far, which may be one store's only.
            case ABSENT -> style.isPerStore() && !style.isDated() ? List.of(startOfDay, rentedAt) : List.of(startOfDay);
        };
    }

    private static void writeFiles(WarehouseFixture fixture, SavedExport export) {
        if (export.files().keySet().stream().noneMatch(name -> name.contains("_2024"))) {
            FileUtils.deleteQuietly(
                    fixture.home().directory().resolve(export.directory()).toFile());
        }
        export.files().forEach((name, content) -> fixture.writeFile(export.directory() + "/" + name, content));
    }

    private static void load(WarehouseFixture fixture, ExportStyle style, SavedExport export) {
        fixture.writeSettings(
                SETTINGS + "\nsources: {" + export.directory().replace('/', '-') + ": {location: " + export.directory()
                        + (style.content() == ExportStyle.Content.SNAPSHOT ? ", snapshot: true" : "") + "}}");
        fixture.loadSources(LoadRequest::appending);
    }

    private static SortedMap<String, String> fetchCurrentRows(WarehouseFixture fixture) {
        SortedMap<String, String> rows = new TreeMap<>();
        fixture.fetchRows(CURRENT_ROWS_QUERY).stream()
                .map(row -> row.split(" \\| "))
                .forEach(row -> rows.put(row[0], row[1]));
        return rows;
    }

    private static SortedMap<String, String> formatValues(Collection<State> states) {
        SortedMap<String, String> rows = new TreeMap<>();
        states.stream()
                .filter(state -> state.values() != null)
                .forEach(state -> rows.put(state.key(), formatValues(state)));
        return rows;
    }

    private static String formatValues(State state) {
        List<String> columns = switch (state.table()) {
            case "customer" -> List.of("email");
            case "inventory" -> List.of("store_id");
            case "rental" -> List.of("rental_date", "return_date");
            default -> List.of("payment_date", "amount");
        };
        return columns.stream()
                .map(state.values()::get)
                .map(value ->
                        value instanceof LocalDateTime time ? time.withSecond(0).toString() : value.toString())
                .collect(joining(" "))
                .strip();
    }
}
