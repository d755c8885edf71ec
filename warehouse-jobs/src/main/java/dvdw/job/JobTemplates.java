package dvdw.job;

import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The job templates and settings that {@code dvdw init} writes to a new home. */
public final class JobTemplates {
    private JobTemplates() {}

    /** The path of the job that {@code dvdw run} finds by {@code name}. */
    public static Path resolveJobFile(Home home, String name) {
        return home.directory().resolve("jobs").resolve(name + ".yaml");
    }

    /** Writes the missing job files and creates the inbox directory. Returns the files written. */
    public static List<Path> writeTo(Home home) {
        List<Path> writtenFiles = new ArrayList<>();
        try {
            Files.createDirectories(home.create().directory().resolve("inbox"));
            Files.createDirectories(home.directory().resolve("jobs"));
            for (String name : List.of("nightly", "deadline")) {
                if (!Files.exists(resolveJobFile(home, name))) {
                    writtenFiles.add(Files.writeString(
                            resolveJobFile(home, name),
                            ClasspathResources.readText(JobTemplates.class, name + ".yaml")));
                }
            }
            return writtenFiles;
        } catch (IOException e) {
            throw Failure.failed("The jobs could not be written to " + home.directory() + " (" + e + ").", e);
        }
    }

    /** The {@code mail} and {@code logging} sections of {@code dvdw.yaml}, commented out. */
    public static String readSettingsTemplate() {
        return ClasspathResources.readText(JobTemplates.class, "settings.yaml");
    }
}
