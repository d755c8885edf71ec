package dvdw.warehouse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads text resources, such as SQL files, from the class path. */
public final class ClasspathResources {
    private ClasspathResources() {}

    /** Resolves {@code name} relative to the package of {@code baseClass}. */
    public static String readText(Class<?> baseClass, String name) {
        try (InputStream in = baseClass.getResourceAsStream(name)) {
            if (in == null) {
                throw new IllegalArgumentException("No resource " + name + " in the package of " + baseClass.getName());
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of every file under {@code directory}, from all jars that have it, by relative path. */
    public static SortedMap<String, String> readDirectory(String directory) {
        SortedMap<String, String> files = new TreeMap<>();
        try {
            for (URL url :
                    Collections.list(ClasspathResources.class.getClassLoader().getResources(directory))) {
                if (url.getProtocol().equals("jar")) {
                    String jar = url.getPath().substring(0, url.getPath().lastIndexOf("!/"));
                    try (FileSystem archive = FileSystems.newFileSystem(Path.of(URI.create(jar)))) {
                        collectFiles(archive.getPath(directory), files);
                    }
                } else {
                    collectFiles(Path.of(url.toURI()), files);
                }
            }
            return files;
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Could not list " + directory, e);
        }
    }

    private static void collectFiles(Path directory, SortedMap<String, String> files) throws IOException {
        try (var paths = Files.walk(directory)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(directory.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
    }
}
