package dvdw.api.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The file formats of an export. Each is named after its file extension. */
public enum ExportFormat {
    CSV,
    JSON,
    XLSX;

    public static Optional<ExportFormat> findByExtension(Path file) {
        return Stream.of(values())
                .filter(format -> file.toString().toUpperCase(Locale.ROOT).endsWith("." + format))
                .findAny();
    }
}
