package dvdw.job.example;

import dvdw.extract.file.FileFormat;
import dvdw.extract.file.Grid;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads {@code .fixed} files, in which each cell is 16 characters wide. */
public final class FixedWidthFormat implements FileFormat {
    private static final Pattern CELL = Pattern.compile(".{1,16}");

    @Override
    public String extension() {
        return "fixed";
    }

    @Override
    public Grid open(Path file) {
        return visitor -> {
            try (var lines = Files.newBufferedReader(file)) {
                long lineNumber = 1;
                String line = lines.readLine();
                while (line != null && visitor.row(lineNumber++, cells(line))) {
                    line = lines.readLine();
                }
            } catch (IOException e) {
                throw Failure.failed(file + " could not be read.", e);
            }
        };
    }

    private static String[] cells(String line) {
        return CELL.matcher(line).results().map(cell -> cell.group().strip()).toArray(String[]::new);
    }
}
