package dvdw.job;

import dvdw.job.step.FilePattern;
import dvdw.job.step.Values;
import dvdw.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A step's {@code for_each}: the days or files to iterate over, and the variable that holds the current one. */
record ForEach(String variable, Supplier<List<String>> items) {
    private static final int DEFAULT_MAX_ITEMS = 1_000;

    static ForEach parse(Setting section) {
        section.allowing("days", "files", "max");
        if (section.get("days").isPresent() == section.get("files").isPresent()) {
            throw section.createError("needs either days or files");
        }
        int maxItems =
                Values.requireConstant(section.get("max")).getNonNegativeInt().orElse(DEFAULT_MAX_ITEMS);
        if (section.get("files").isPresent()) {
            Supplier<FilePattern> files = Values.required(section.get("files"), FilePattern::of);
            return new ForEach("file", () -> collectItems(maxItems, listFiles(files.get(), section), section));
        }
        Setting days = section.get("days").allowing("from", "to");
        Supplier<LocalDate> from = Values.required(days.get("from"), Values::parseDay);
        Supplier<LocalDate> to = Values.required(days.get("to"), Values::parseDay);
        return new ForEach(
                "day",
                () -> collectItems(
                        maxItems,
                        Stream.iterate(from.get(), day -> !day.isAfter(to.get()), day -> day.plusDays(1)),
                        section));
    }

    /** A missing directory is an error: a misspelt path would otherwise be skipped silently on every run. */
    private static Stream<Path> listFiles(FilePattern files, Setting section) {
        if (!Files.isDirectory(files.directory())) {
            throw section.get("files").createError("names " + files.directory() + ", which is not a directory");
        }
        return files.matches().stream();
    }

    private static List<String> collectItems(int maxItems, Stream<?> items, Setting section) {
        List<String> collectedItems =
                items.limit(maxItems + 1L).map(Object::toString).toList();
        if (collectedItems.size() > maxItems) {
            throw section.createError(
                    "has more than " + maxItems + " items, so none was run. Narrow it, or raise its max");
        }
        return collectedItems;
    }
}
