package dvdw.warehouse;

import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** A set of migration files for Flyway, by relative path. */
record MigrationScripts(SortedMap<String, String> files) implements ResourceProvider {
    private static final Pattern VERSIONED_NAME = Pattern.compile("(?:.*/)?V([\\d._]+?)__[^/]*\\.sql");

    static final MigrationScripts CLASS_PATH = new MigrationScripts(ClasspathResources.readDirectory("db/migration"));

    String computeChecksum() {
        return UUID.nameUUIDFromBytes(files.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    /** In ascending order. */
    List<MigrationVersion> listVersions() {
        return files.keySet().stream()
                .flatMap(path -> parseVersion(path).stream())
                .sorted()
                .toList();
    }

    /** Omits the repeatable migrations too, since they are written for the latest schema. */
    MigrationScripts selectVersions(List<MigrationVersion> versions) {
        SortedMap<String, String> selected = new TreeMap<>(files);
        selected.keySet()
                .removeIf(path -> parseVersion(path).filter(versions::contains).isEmpty());
        return new MigrationScripts(selected);
    }

    private static Optional<MigrationVersion> parseVersion(String path) {
        Matcher name = VERSIONED_NAME.matcher(path);
        return name.matches() ? Optional.of(MigrationVersion.fromVersion(name.group(1))) : Optional.empty();
    }

    @Override
    public @Nullable LoadableResource getResource(String path) {
        String text = files.get(path);
        return text == null ? null : new Script(path, text);
    }

    @Override
    public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
        return files.entrySet().stream()
                .<LoadableResource>map(file -> new Script(file.getKey(), file.getValue()))
                .filter(script -> script.getFilename().startsWith(prefix)
                        && Stream.of(suffixes).anyMatch(script.getFilename()::endsWith))
                .toList();
    }

    private static final class Script extends LoadableResource {
        private final String path;
        private final String text;

        Script(String path, String text) {
            this.path = path;
            this.text = text;
        }

        @Override
        public Reader read() {
            return new StringReader(text);
        }

        @Override
        public String getAbsolutePath() {
            return path;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return path;
        }

        @Override
        public String getFilename() {
            return path.substring(path.lastIndexOf('/') + 1);
        }

        @Override
        public String getRelativePath() {
            return path;
        }
    }
}
