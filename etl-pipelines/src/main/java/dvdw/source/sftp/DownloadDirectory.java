package dvdw.source.sftp;

import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/** A temporary directory that only its owner can read, with the local copies of remote files. */
final class DownloadDirectory implements AutoCloseable {
    private final Path directory;
    private final Thread shutdownHook;
    private long totalBytes;

    DownloadDirectory() {
        try {
            directory = Files.createTempDirectory("dvdw-sftp");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // In case the process is terminated before close(). deleteOnExit would retain every path until then.
        shutdownHook = new Thread(() -> FileUtils.deleteQuietly(directory.toFile()));
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    /** Returns a complete copy. Its name is generated, because the server controls the remote name. */
    Path downloadFile(Path remoteFile) {
        try {
            BasicFileAttributes before = Files.readAttributes(remoteFile, BasicFileAttributes.class);
            reserveBytes(before.size(), remoteFile);
            Path copy = Files.createTempFile(directory, "file", "");
            long byteCount;
            try (InputStream in = Files.newInputStream(remoteFile);
                    OutputStream out = Files.newOutputStream(copy)) {
                byteCount = IOUtils.copyLarge(in, out, 0, before.size() + 1);
            }
            BasicFileAttributes after = Files.readAttributes(remoteFile, BasicFileAttributes.class);
            if (byteCount != before.size()
                    || after.size() != before.size()
                    || !after.lastModifiedTime().equals(before.lastModifiedTime())) {
                throw Failure.failed(remoteFile + " changed on the SFTP server during its download. Load again when"
                        + " its upload has finished.");
            }
            return copy;
        } catch (IOException e) {
            throw Failure.failed(
                    remoteFile + " could not be downloaded (" + Failure.describe(e)
                            + "). Check its permissions and the free disk space, or raise sftp.timeout.",
                    e);
        }
    }

    private void reserveBytes(long size, Path remoteFile) {
        if (size < 0 || size > InputSizeLimits.MAX_UNCOMPRESSED_BYTES - totalBytes) {
            throw Failure.refused("With " + remoteFile + ", the files to download exceed "
                    + InputSizeLimits.MAX_UNCOMPRESSED_BYTES / InputSizeLimits.MEGABYTE
                    + " MB. Compress them, or move those that are already loaded elsewhere.");
        }
        totalBytes += size;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(directory.toFile());
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException _) {
            // The JVM is shutting down, and runs the hook.
        }
    }
}
