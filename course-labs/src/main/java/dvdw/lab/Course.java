package dvdw.lab;

import static java.util.stream.Collectors.joining;

import dvdw.warehouse.Failure;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An ordered list of labs. */
public record Course(List<Lab> labs) {
    private static final String RESOURCE_DIRECTORY = "labs";

    /** The labs that come with dvdw. */
    public static Course readBuiltIn() {
        try {
            Path classes = Path.of(Course.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(classes)) {
                return readDirectory(classes.resolve(RESOURCE_DIRECTORY));
            }
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                return readDirectory(jar.getPath(RESOURCE_DIRECTORY));
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Could not list the built-in labs", e);
        }
    }

    /** Reads a lab from each subdirectory that has a handout. */
    public static Course readDirectory(Path directory) {
        List<Lab> labs = listEntries(directory).stream()
                .filter(entry -> Files.exists(entry.resolve(Lab.HANDOUT_FILE)))
                .map(Lab::read)
                .toList();
        if (labs.isEmpty()) {
            throw Failure.usage(
                    directory + " contains no lab. It needs a directory for each, with README.md, setup.sql and"
                            + " answer.sql; see docs/labs.md.");
        }
        return new Course(labs);
    }

    public Lab getLab(String nameOrNumber) {
        return findLab(nameOrNumber)
                .orElseThrow(() -> Failure.usage("There is no lab \"" + nameOrNumber + "\". The labs are: "
                        + labs.stream().map(Lab::name).collect(joining(", ")) + "."));
    }

    /** Accepts "grain", "1" and "01-grain". */
    Optional<Lab> findLab(String nameOrNumber) {
        return labs.stream()
                .filter(lab -> lab.name().equalsIgnoreCase(nameOrNumber.replaceFirst("^\\d+-", ""))
                        || nameOrNumber.matches("0*" + getLabNumber(lab)))
                .findFirst();
    }

    public int getLabNumber(Lab lab) {
        return labs.indexOf(lab) + 1;
    }

    /** Sorted by name, without the hidden files that editors and archivers create. */
    static List<Path> listEntries(Path directory) {
        try (var entries = Files.list(directory)) {
            return entries.filter(entry -> !entry.getFileName().toString().matches("\\..*|__MACOSX"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Failure.usage(directory + " is not a readable directory.");
        }
    }
}
