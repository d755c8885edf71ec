package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/** A path whose file name may contain the wildcards {@code *} and {@code ?}. */
public record FilePattern(Path directory, String namePattern) {
    public static Optional<FilePattern> of(Setting setting) {
        // Split as a string, because Windows does not allow * in a Path.
        return setting.as("a path with * and ? only in its last part", text -> {
            String directory = FilenameUtils.getFullPath(text);
            if (directory == null || directory.contains("*") || directory.contains("?")) {
                throw new IllegalArgumentException();
            }
            return new FilePattern(setting.baseDirectory().resolve(directory).normalize(), FilenameUtils.getName(text));
        });
    }

    /** The matching files, sorted by name. A wildcard matches neither hidden files nor Office lock files. */
    public List<Path> matches() {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.filter(entry -> matches(String.valueOf(entry.getFileName())))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw Failure.failed(directory + " could not be listed (" + e + ").", e);
        }
    }

    private boolean matches(String fileName) {
        boolean isIgnored = fileName.startsWith(".") || fileName.startsWith("~$");
        return fileName.equals(namePattern)
                || (!isIgnored
                        && FilenameUtils.wildcardMatch(
                                fileName, namePattern.isEmpty() ? "*" : namePattern, IOCase.INSENSITIVE));
    }

    @Override
    public String toString() {
        return directory + directory.getFileSystem().getSeparator() + namePattern;
    }
}
