package dvdw.quality;

import dvdw.settings.Setting;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The built-in checks and those in the home directory, configured by {@code checks} in {@code dvdw.yaml}. */
public record CheckRegistry(List<Check> all, Deadline deadline) {
    /** When the daily load is due to start, and by when it must be published, in the warehouse's time zone. */
    public record Deadline(LocalTime due, LocalTime alert, boolean isConfigured) {
        static final Deadline DEFAULT = new Deadline(LocalTime.of(2, 0), LocalTime.of(3, 0), false);
    }

    public static final CheckRegistry BUILT_IN = new CheckRegistry(
            ClasspathResources.readDirectory("dvdw/quality/checks").entrySet().stream()
                    .map(file -> CheckFile.parse(file.getKey(), "The built-in " + file.getKey(), file.getValue()))
                    .toList(),
            Deadline.DEFAULT);

    private static final String DEADLINE_CHECK = "load_deadline";

    public CheckRegistry {
        all = all.stream()
                .sorted(Comparator.comparing(Check::dimension).thenComparing(Check::name))
                .toList();
    }

    public static CheckRegistry from(Setting file) {
        List<Check> all = new ArrayList<>(BUILT_IN.all);
        for (Path checkFile : listCheckFiles(file.baseDirectory().resolve("checks"))) {
            Check check = readCheck(checkFile);
            if (all.stream().anyMatch(other -> other.name().equals(check.name()))) {
                throw Failure.usage(checkFile + " has the name of another check. Rename the file.");
            }
            all.add(check);
        }
        Setting section =
                file.get("checks").allowing(all.stream().map(Check::name).toArray(String[]::new));
        all.replaceAll(check -> applySettings(check, section.get(check.name())));
        return new CheckRegistry(all, parseDeadline(section.get(DEADLINE_CHECK)));
    }

    /** Throws a usage error if no check has that name. */
    public Check getCheck(String name) {
        return all.stream()
                .filter(check -> check.name().equals(name))
                .findAny()
                .orElseThrow(() -> Failure.usage("There is no check \"" + name + "\". Choose from "
                        + String.join(", ", all.stream().map(Check::name).toList()) + "."));
    }

    /** Only the checks in {@code names}. A disabled one gets severity {@code warn}, because it was requested. */
    public CheckRegistry filterByName(List<String> names) {
        return new CheckRegistry(
                names.stream()
                        .map(this::getCheck)
                        .map(check -> check.severity() == Check.Severity.OFF
                                ? check.withSettings(Check.Severity.WARN, check.threshold())
                                : check)
                        .toList(),
                deadline);
    }

    private static Check applySettings(Check check, Setting setting) {
        if (check.name().equals(DEADLINE_CHECK)) {
            setting.allowing("severity", "due", "alert");
        } else {
            setting.allowing("severity", "threshold");
        }
        return check.withSettings(
                setting.get("severity").oneOf(Check.Severity.class).orElse(check.severity()),
                setting.get("threshold").number().orElse(check.threshold()));
    }

    private static Deadline parseDeadline(Setting setting) {
        Optional<LocalTime> due = parseTime(setting.get("due"));
        Optional<LocalTime> alert = parseTime(setting.get("alert"));
        if (due.isEmpty() && alert.isEmpty()) {
            return Deadline.DEFAULT;
        }
        LocalTime start = due.orElse(Deadline.DEFAULT.due);
        return new Deadline(start, alert.orElse(start.plusHours(1)), true);
    }

    private static Optional<LocalTime> parseTime(Setting setting) {
        return setting.as(
                "a time of day, such as 02:00",
                text -> LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm", Locale.ROOT)));
    }

    private static List<Path> listCheckFiles(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            // Skips the hidden files that editors and macOS create.
            return files.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.sql"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Failure.usage("The checks in " + directory + " could not be listed (" + e + ").");
        }
    }

    private static Check readCheck(Path file) {
        try {
            return CheckFile.parse(file.getFileName().toString(), file.toString(), Files.readString(file));
        } catch (IOException e) {
            throw Failure.usage(file + " could not be read (" + e + "). A check must be a UTF-8 text file.");
        }
    }
}
