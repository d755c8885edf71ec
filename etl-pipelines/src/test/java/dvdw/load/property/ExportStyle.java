package dvdw.load.property;

import static java.util.stream.Collectors.groupingBy;

import dvdw.load.property.GeneratedHistory.State;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** How a business exports its history: one file per table at each closing time. */
record ExportStyle(Content content, Precision precision, Naming naming, boolean isPerStore) {
    enum Content {
        FULL,
        /** Full, and declared as a snapshot, so that rows can be deleted. */
        SNAPSHOT,
        CHANGES
    }

    /** The precision of last_update. */
    enum Precision {
        EXACT,
        /** Some exports are saved by a spreadsheet, which truncates every timestamp to the minute. */
        SOMETIMES_MINUTE,
        DAY,
        ABSENT
    }

    enum Naming {
        OVERWRITTEN,
        NEW_DIRECTORY,
        DATED_FILES,
        DATED_DIRECTORY
    }

    /**
     * @param store 0 for all stores
     * @param rows the row states that it represents, including deleted rows
     * @param files the content by file name
     */
    record SavedExport(
            int store, LocalDateTime savedAt, String directory, List<State> rows, Map<String, String> files) {}

    static ExportStyle createRandom(Random random) {
        return new ExportStyle(
                pickRandom(random, Content.values()),
                pickRandom(random, Precision.values()),
                pickRandom(random, Naming.values()),
                random.nextInt(3) == 0);
    }

    boolean isDated() {
        return naming == Naming.DATED_FILES || naming == Naming.DATED_DIRECTORY;
    }

    /** Ordered by day; within a day, the stores are in random order. */
    List<SavedExport> createExports(GeneratedHistory history, Random random) {
        List<SavedExport> exports = new ArrayList<>();
        for (int day = 0; day < history.dayCount(); day++) {
            List<Integer> stores = new ArrayList<>(isPerStore ? GeneratedHistory.STORES : List.of(0));
            Collections.shuffle(stores, random);
            for (int store : stores) {
                exports.add(createExport(history, day, store, random.nextBoolean()));
            }
        }
        return exports;
    }

    private SavedExport createExport(GeneratedHistory history, int day, int store, boolean isFromSpreadsheet) {
        LocalDateTime savedAt = GeneratedHistory.getClosingTime(day, store);
        List<State> rows = history.getStatesAt(savedAt).values().stream()
                .filter(state -> store == 0 || state.store() == 0 || state.store() == store)
                .filter(state ->
                        content != Content.CHANGES || day == 0 || state.since().isAfter(savedAt.minusDays(1)))
                .toList();
        var format = DateTimeFormatter.ofPattern(
                precision == Precision.SOMETIMES_MINUTE && isFromSpreadsheet
                        ? "uuuu-MM-dd HH:mm"
                        : "uuuu-MM-dd HH:mm:ss",
                Locale.ROOT);
        String suffix = naming == Naming.DATED_FILES ? "_" + savedAt.toLocalDate() : "";
        Map<String, String> files = new TreeMap<>();
        rows.stream()
                .filter(state -> state.values() != null)
                .collect(groupingBy(State::table))
                .forEach((table, tableRows) -> files.put(table + suffix + ".csv", formatCsv(tableRows, format)));
        String directory = switch (naming) {
            case OVERWRITTEN, DATED_FILES -> "";
            case NEW_DIRECTORY -> "/copy-" + (char) ('a' + day);
            case DATED_DIRECTORY -> "/" + savedAt.toLocalDate();
        };
        return new SavedExport(store, savedAt, "store-" + store + directory, rows, files);
    }

    private String formatCsv(List<State> rows, DateTimeFormatter format) {
        State first = rows.getFirst();
        var text = new StringBuilder(
                first.table() + "_id," + String.join(",", first.values().keySet()));
        text.append(precision == Precision.ABSENT ? "\n" : ",last_update\n");
        for (State row : rows) {
            text.append(row.id());
            row.values()
                    .values()
                    .forEach(value ->
                            text.append(',').append(value instanceof LocalDateTime time ? format.format(time) : value));
            text.append(
                    switch (precision) {
                        case ABSENT -> "\n";
                        case DAY -> "," + row.lastUpdate().toLocalDate() + "\n";
                        case EXACT, SOMETIMES_MINUTE -> "," + format.format(row.lastUpdate()) + "\n";
                    });
        }
        return text.toString();
    }

    private static <T> T pickRandom(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
