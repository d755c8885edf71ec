package dvdw.source.sftp;

import dvdw.source.config.SourceConnectionInfo;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.FileSource;
import dvdw.source.spi.Extract;
import dvdw.source.spi.Source;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** A file export on an SFTP server. Opening downloads the files that contain tables, and disconnects. */
public final class SftpSource implements Source {
    private final Source files;
    private final DownloadDirectory downloads;

    private SftpSource(Source files, DownloadDirectory downloads) {
        this.files = files;
        this.downloads = downloads;
    }

    public static Source open(SourceSettings settings) {
        SourceConnectionInfo connectionInfo = settings.connectionInfo().get();
        SftpAddress address = SftpAddress.of(connectionInfo);
        DownloadDirectory downloads = new DownloadDirectory();
        try (SftpConnection connection = SftpConnection.open(address, connectionInfo.sftp())) {
            Path location = connection.fileSystem().getPath(address.path());
            requireExistingPath(location, settings.redactedLocation());
            return new SftpSource(FileSource.open(settings, location, downloads::downloadFile), downloads);
        } catch (RuntimeException e) {
            downloads.close();
            throw e;
        }
    }

    private static void requireExistingPath(Path location, String redactedLocation) {
        try {
            Files.readAttributes(location.toAbsolutePath(), BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            throw Failure.usage("There is no file or directory " + redactedLocation
                    + ". Check the path, which starts with /~/ if it is in the user's home directory.");
        } catch (IOException e) {
            throw Failure.failed(redactedLocation + " could not be read (" + Failure.describe(e) + ").", e);
        }
    }

    @Override
    public SourceType type() {
        return files.type();
    }

    @Override
    public List<Extract> listExtracts() {
        return files.listExtracts();
    }

    @Override
    public List<String> warnings() {
        return files.warnings();
    }

    @Override
    public void close() {
        files.close();
        downloads.close();
    }
}
