package dvdw.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The directory of one business: its settings, embedded database, logs and reports. */
public record Home(Path directory) {
    public Home {
        directory = directory.toAbsolutePath().normalize();
    }

    public Path getSettingsFile() {
        return directory.resolve("dvdw.yaml");
    }

    public Path serverDirectory() {
        return directory.resolve("postgres");
    }

    /** Creates the directory if it is missing, with owner-only permissions and a {@code .gitignore}. */
    public Home create() {
        try {
            if (!Files.isDirectory(directory) || isEmpty()) {
                FilePermissions.restrictToOwner(Files.createDirectories(directory));
                Files.writeString(directory.resolve(".gitignore"), "*\n");
            }
            return this;
        } catch (IOException e) {
            throw Failure.usage("The home " + directory + " could not be created (" + e + ").")
                    .withRemedy("Choose a writable directory", Parameter.HOME);
        }
    }

    private boolean isEmpty() throws IOException {
        try (var entries = Files.list(directory)) {
            return entries.findAny().isEmpty();
        }
    }
}
