package dvdw.analytics.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.util.DefaultTempFileCreationStrategy;
import org.apache.poi.util.TempFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamedWorkbookTest {
    @Test
    void rowsAreBufferedOutsidePoisSharedDirectory() throws IOException {
        List<Path> existingFiles = listSheetTempFiles();

        try (var workbook = new StreamedWorkbook()) {
            workbook.createSheet("Rows");

            assertThat(listSheetTempFiles()).anyMatch(file -> !existingFiles.contains(file));
        }
    }

    @Test
    void callersTempFileStrategyIsNeitherUsedNorReplaced(@TempDir Path directory) {
        List<String> requestedPrefixes = new ArrayList<>();
        var callerStrategy = new DefaultTempFileCreationStrategy() {
            @Override
            public File createTempFile(String prefix, String suffix) throws IOException {
                requestedPrefixes.add(prefix);
                return Files.createTempFile(directory, prefix, suffix).toFile();
            }
        };

        TempFile.withStrategy(callerStrategy, () -> {
            try (var workbook = new StreamedWorkbook()) {
                workbook.createSheet("Rows");
                workbook.write(OutputStream.nullOutputStream());
                return TempFile.createTempFile("caller", ".tmp");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(requestedPrefixes).containsExactly("caller");
    }

    private static List<Path> listSheetTempFiles() throws IOException {
        try (var files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.filter(file -> file.getFileName().toString().startsWith("poi-sxssf-sheet"))
                    .toList();
        }
    }
}
