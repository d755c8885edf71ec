package dvdw.backup;

import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A home's configuration files, by relative path: {@code dvdw.yaml}, its checks and its jobs.
 *
 * @param executablePaths those of {@code paths} that are executable
 * @param warnings what the backup omits, shown by both backup and restore
 */
record HomeFiles(List<String> paths, List<String> executablePaths, List<String> warnings) {
    private static final List<String> ROOTS = List.of("dvdw.yaml", "checks", "jobs");
    /** No segment starts with a dot. That excludes {@code ..}, and hidden files such as {@code .env}. */
    private static final Pattern ALLOWED_PATH =
            Pattern.compile("dvdw\\.yaml|(checks|jobs)(/[^./\\\\][^/\\\\\\n\\r]*)+");

    HomeFiles {
        for (String path : paths) {
            if (!ALLOWED_PATH.matcher(path).matches()) {
                throw Failure.usage("The backup lists " + path + ", which is no settings, check or job file of a home."
                        + " Nothing was changed. Use a file that `dvdw backup` wrote.");
            }
        }
    }

    static HomeFiles scan(Home home) throws IOException {
        List<String> paths = new ArrayList<>();
        List<String> executablePaths = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (String path : listPaths(home)) {
            Path file = home.directory().resolve(path);
            if (isYaml(path)) {
                Optional<YamlRedactor.Redacted> redacted = YamlRedactor.redactFile(file);
                if (redacted.isEmpty()) {
                    warnings.add(
                            "The backup omits " + path + ": it is not valid YAML, so its secrets cannot be removed.");
                    continue;
                }
                if (!redacted.get().variables().isEmpty()) {
                    warnings.add("The backup omits the secrets in " + path + ". A restored home reads them from the"
                            + " environment: "
                            + String.join(", ", redacted.get().variables()) + ".");
                }
            } else if (Files.isExecutable(file)) {
                executablePaths.add(path);
            }
            paths.add(path);
        }
        return new HomeFiles(paths, executablePaths, warnings);
    }

    private static List<String> listPaths(Home home) throws IOException {
        List<String> paths = new ArrayList<>();
        for (Path root : ROOTS.stream()
                .map(home.directory()::resolve)
                .filter(Files::exists)
                .toList()) {
            try (var files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                files.filter(Files::isRegularFile)
                        .map(file ->
                                home.directory().relativize(file).toString().replace(File.separatorChar, '/'))
                        .filter(ALLOWED_PATH.asMatchPredicate())
                        .sorted()
                        .forEach(paths::add);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        return paths;
    }

    static String getEntryName(String path) {
        return "home/" + path;
    }

    static void writeFile(Home home, String path, OutputStream out) throws IOException {
        Path file = home.directory().resolve(path);
        if (isYaml(path)) {
            out.write(YamlRedactor.redactFile(file)
                    .orElseThrow(() -> new IOException(file + " changed during the backup"))
                    .text()
                    .getBytes(StandardCharsets.UTF_8));
        } else {
            Files.copy(file, out);
        }
    }

    /**
     * Creates a file from its entry. Empty if the home has it already, as after a killed restore, or has the original
     * with its secrets, as when a warehouse moves to another server.
     */
    Optional<Path> restoreFile(Home home, String path, InputStream entry) throws IOException {
        Path file = home.create().directory().resolve(path);
        Files.createDirectories(file.resolveSibling(""));
        Path partial = FilePermissions.createPartialFile(file);
        try {
            try (OutputStream out = Files.newOutputStream(partial, StandardOpenOption.SYNC)) {
                entry.transferTo(out);
            }
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                if (executablePaths.contains(path) && !partial.toFile().setExecutable(true)) {
                    throw new IOException(file + " could not be made executable");
                }
                return Optional.of(Files.move(partial, file));
            }
            if (Files.mismatch(partial, file) >= 0 && !(isYaml(path) && isRedactedCopy(partial, file))) {
                throw Failure.usage(file + " differs from the backup's, and a restore overwrites nothing. Nothing was"
                                + " changed.")
                        .withRemedy("Move that file elsewhere, or restore into a new home", Parameter.HOME);
            }
            return Optional.empty();
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static boolean isRedactedCopy(Path copy, Path original) throws IOException {
        return YamlRedactor.redactFile(original)
                .map(YamlRedactor.Redacted::text)
                .equals(Optional.of(Files.readString(copy)));
    }

    private static boolean isYaml(String path) {
        return path.matches("(?i).*\\.ya?ml");
    }
}
