package dvdw.source.file.export;

import dvdw.model.SourceTable;
import dvdw.source.config.InputSizeLimits;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The files of a directory or a zip, or a single file. A zip is unpacked into a private temporary directory. */
public final class InputDirectory implements AutoCloseable {
    private static final int MAX_ZIP_ENTRIES = DirectoryWalker.MAX_ENTRIES;

    private DirectoryWalker.Listing listing = new DirectoryWalker.Listing();
    private @Nullable Path unpackDirectory;

    /**
     * Lists the files at {@code location}, which may be in a remote file system.
     *
     * @param tableFinder finds the table that a directory or a file is named after
     * @param localCopier returns a file of that file system as a local file
     */
    public static InputDirectory open(
            Path location,
            String redactedLocation,
            Function<String, Optional<SourceTable>> tableFinder,
            UnaryOperator<Path> localCopier) {
        InputDirectory directory = new InputDirectory();
        try {
            directory.listing = directory.listFiles(
                    location.toAbsolutePath().normalize(), redactedLocation, tableFinder, localCopier);
            return directory;
        } catch (Failure e) {
            directory.close();
            throw e;
        } catch (InvalidPathException e) {
            directory.close();
            throw Failure.refused(
                    redactedLocation + " has an entry whose name is not a valid file name on this system ("
                            + e.getReason() + "). Use a UTF-8 locale, or unpack it and load the directory.");
        } catch (ZipException | IllegalArgumentException e) {
            directory.close();
            throw Failure.refused(redactedLocation
                    + " is not a valid zip file, or has a password. Unpack it and load the directory.");
        } catch (IOException e) {
            directory.close();
            throw Failure.failed(
                    redactedLocation + " could not be read (" + e.getClass().getSimpleName() + ").");
        }
    }

    /** The files, sorted by path. */
    public List<ExportFile> files() {
        return listing.files();
    }

    /** The relative paths of the subdirectories that were not entered, and of the files that are not listed. */
    public List<String> skippedNames() {
        return listing.skippedNames();
    }

    private DirectoryWalker.Listing listFiles(
            Path location,
            String redactedLocation,
            Function<String, Optional<SourceTable>> tableFinder,
            UnaryOperator<Path> localCopier)
            throws IOException {
        DirectoryWalker walker = new DirectoryWalker(redactedLocation, tableFinder, localCopier);
        if (Files.isDirectory(location)) {
            return walker.listFiles(location, walker.findContext(location));
        }
        String name = String.valueOf(location.getFileName());
        DirectoryContext context = walker.findContext(Objects.requireNonNull(location.getParent()));
        if (name.toLowerCase(Locale.ROOT).endsWith(".zip")) {
            String stem = FilenameUtils.removeExtension(name);
            return new DirectoryWalker(redactedLocation, tableFinder, UnaryOperator.identity())
                    .listFiles(
                            unpackZip(localCopier.apply(location), redactedLocation),
                            walker.enterArchive(context, stem));
        }
        ExportFileName parsedName = ExportFileName.of(name, context.tableDirectory());
        ExportFile file = new ExportFile(() -> localCopier.apply(location), name, parsedName, context.names(), true);
        return new DirectoryWalker.Listing(List.of(file), List.of());
    }

    private Path unpackZip(Path archive, String redactedLocation) throws IOException {
        try (ZipFile zip = openZip(archive)) {
            List<ZipArchiveEntry> zipEntries = Collections.list(zip.getEntries());
            double size = zipEntries.stream().mapToDouble(ZipEntry::getSize).sum();
            if (size > InputSizeLimits.MAX_UNCOMPRESSED_BYTES || zipEntries.size() > MAX_ZIP_ENTRIES) {
                throw Failure.refused(redactedLocation + " unpacks to over "
                        + InputSizeLimits.MAX_UNCOMPRESSED_BYTES / InputSizeLimits.MEGABYTE + " MB or "
                        + MAX_ZIP_ENTRIES + " files. Unpack it and load the directory.");
            }
            Path root = Files.createTempDirectory("dvdw-zip");
            unpackDirectory = root;
            ZipEntryNames names = ZipEntryNames.of(zipEntries);
            for (ZipArchiveEntry entry : zipEntries) {
                String name = names.decodeName(entry);
                Path target = root.resolve(name).normalize();
                if (!target.startsWith(root)) {
                    throw new ZipException("An entry's path is outside the archive root");
                }
                if (!name.endsWith("/")) {
                    copyEntry(zip, entry, target);
                }
            }
            // In case the process is terminated before close().
            FileUtils.forceDeleteOnExit(root.toFile());
            return root;
        }
    }

    private static ZipFile openZip(Path archive) throws IOException {
        try {
            return ZipFile.builder().setPath(archive).get();
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException e) {
            // The library reports a damaged central directory as a plain IOException.
            throw new ZipException(e.getMessage());
        }
    }

    /** Limits the copy to the entry's declared size and verifies its CRC, since {@link ZipFile} does neither. */
    private static void copyEntry(ZipFile zip, ZipArchiveEntry entry, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        CRC32 checksum = new CRC32();
        try (InputStream in = BoundedInputStream.builder()
                .setInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum))
                .setMaxCount(entry.getSize())
                .get()) {
            Files.copy(in, target);
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw new ZipException("An entry's CRC does not match");
        }
    }

    @Override
    public void close() {
        if (unpackDirectory != null) {
            FileUtils.deleteQuietly(unpackDirectory.toFile());
        }
    }
}
