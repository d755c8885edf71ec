package dvdw.analytics.excel;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.poi.util.TempFile;
import org.apache.poi.util.TempFileCreationStrategy;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.streaming.SheetDataWriter;

/** A workbook that buffers its rows in temporary files that only the current user can read. */
public final class StreamedWorkbook extends SXSSFWorkbook {
    /** POI's default is one directory for all users of a machine, and only the user who created it can write there. */
    private static final TempFileCreationStrategy PRIVATE_TEMP_FILES = new TempFileCreationStrategy() {
        @Override
        public File createTempFile(String prefix, String suffix) throws IOException {
            return Files.createTempFile(prefix, suffix).toFile();
        }

        @Override
        public File createTempDirectory(String prefix) throws IOException {
            return Files.createTempDirectory(prefix).toFile();
        }
    };

    private interface IoTask<T> {
        T run() throws IOException;
    }

    @Override
    protected SheetDataWriter createSheetDataWriter() throws IOException {
        return runWithPrivateTempFiles(super::createSheetDataWriter);
    }

    @Override
    public void write(OutputStream out) throws IOException {
        runWithPrivateTempFiles(() -> {
            super.write(out);
            return out;
        });
    }

    /** The strategy applies only to this thread and this call, so other users of POI in the JVM are unaffected. */
    private static <T> T runWithPrivateTempFiles(IoTask<T> task) throws IOException {
        try {
            return TempFile.withStrategy(PRIVATE_TEMP_FILES, () -> {
                try {
                    return task.run();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    protected ZipArchiveOutputStream createArchiveOutputStream(OutputStream out) {
        ZipArchiveOutputStream zip = super.createArchiveOutputStream(out);
        zip.setLevel(Deflater.BEST_SPEED);
        return zip;
    }
}
