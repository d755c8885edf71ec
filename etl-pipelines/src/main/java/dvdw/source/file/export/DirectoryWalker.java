package dvdw.source.file.export;

import dvdw.model.SourceTable;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Lists the files of an export, in a local or a remote file system. A subdirectory may contain outdated copies, so it
 * is entered only if it is named after a date or a table, or is the sole entry. Links to directories are not followed.
 */
final class DirectoryWalker {
    static final int MAX_DEPTH = 10;
    static final int MAX_ENTRIES = 100_000;

    private static final Pattern IGNORED_NAME = Pattern.compile(
            "\\..*|~\\$.*|__MACOSX|Thumbs\\.db|.*\\.crc|_SUCCESS|_(?:common_)?metadata|_(?:started|committed)_.*");

    /** Beside these, part files may be incomplete or obsolete. */
    private static final Set<String> TRANSACTION_DIRECTORIES = Set.of("_temporary", "_delta_log");

    /** The size of a gzip file without content. */
    private static final int EMPTY_GZIP_BYTES = 20;

    /** @param skippedNames the relative paths of what is not listed in {@code files} */
    record Listing(List<ExportFile> files, List<String> skippedNames) {
        Listing() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    /**
     * @param prefix its path relative to the location, with a trailing slash
     * @param isSoleEntry whether it and each of its ancestors below the location has no sibling
     * @param isWrapper whether, in addition, none of them is named after a date
     */
    private record Directory(
            Path path, String prefix, DirectoryContext context, boolean isSoleEntry, boolean isWrapper, int depth) {}

    private final String redactedLocation;
    private final Function<String, Optional<SourceTable>> tableFinder;
    private final UnaryOperator<Path> localCopier;
    private int entryCount;

    DirectoryWalker(
            String redactedLocation,
            Function<String, Optional<SourceTable>> tableFinder,
            UnaryOperator<Path> localCopier) {
        this.redactedLocation = redactedLocation;
        this.tableFinder = tableFinder;
        this.localCopier = localCopier;
    }

    /** The context within {@code directory}, from the dates and the table name with which its path ends. */
    DirectoryContext findContext(Path directory) {
        DirectoryContext context = DirectoryContext.EMPTY;
        for (Path element : directory) {
            String name = element.toString();
            context = context.enterDate(name)
                    .or(() -> enterTable(DirectoryContext.EMPTY, name))
                    .orElseGet(() -> DirectoryContext.EMPTY.withName(name));
        }
        return context;
    }

    /** The context within a zip whose name has this {@code stem}. */
    DirectoryContext enterArchive(DirectoryContext parent, String stem) {
        DirectoryContext context = new DirectoryContext(null, "", parent.names());
        return enterTable(context, stem).orElseGet(() -> context.withName(stem));
    }

    Listing listFiles(Path root, DirectoryContext context) throws IOException {
        return listDirectory(new Directory(root, "", context, true, true, 0));
    }

    private Listing listDirectory(Directory directory) throws IOException {
        if (directory.depth > MAX_DEPTH) {
            throw Failure.refused(redactedLocation + " is nested over " + MAX_DEPTH + " directories deep, at "
                    + directory.prefix + ". Load a subdirectory instead.");
        }
        Listing listing = new Listing();
        List<Path> entries = listVisibleEntries(directory.path);
        for (Path entry : entries) {
            BasicFileAttributes attributes =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (attributes.isDirectory()) {
                addSubdirectory(directory, entry, entries.size() == 1, listing);
            } else if (attributes.isSymbolicLink() && Files.isDirectory(entry)) {
                listing.skippedNames.add(directory.prefix + entry.getFileName() + "/");
            } else {
                addFile(directory, entry, attributes, listing);
            }
        }
        return listing;
    }

    private List<Path> listVisibleEntries(Path directory) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path entry : stream) {
                if (!IGNORED_NAME.matcher(String.valueOf(entry.getFileName())).matches()) {
                    entries.add(entry);
                    entryCount++;
                }
                if (entryCount > MAX_ENTRIES) {
                    throw Failure.refused(redactedLocation + " has over " + MAX_ENTRIES
                            + " files and subdirectories. Move those that are already loaded elsewhere.");
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        entries.sort(Comparator.naturalOrder());
        return entries;
    }

    private void addFile(Directory directory, Path path, BasicFileAttributes attributes, Listing listing) {
        String fileName = String.valueOf(path.getFileName());
        DirectoryContext context = directory.context;
        ExportFileName parsedName = ExportFileName.of(fileName, context.tableDirectory());
        // A task without rows writes a part without even a header.
        if (parsedName.isPart()
                && attributes.isRegularFile()
                && attributes.size() == (parsedName.isCompressed() ? EMPTY_GZIP_BYTES : 0)) {
            return;
        }
        if (context.hasOnlyYear() && !directory.isSoleEntry && !DirectoryContext.containsDate(fileName)) {
            listing.skippedNames.add(directory.prefix + fileName);
            return;
        }
        // A wrapper directory, as in a zip, is omitted from the name. Any other may get siblings, which must not
        // rename its files.
        boolean hasOwnName = parsedName.equals(ExportFileName.of(fileName, null));
        String name = directory.isWrapper && hasOwnName ? fileName : directory.prefix + fileName;
        listing.files.add(new ExportFile(() -> localCopier.apply(path), name, parsedName, context.names(), false));
    }

    private void addSubdirectory(Directory parent, Path path, boolean hasNoSibling, Listing listing)
            throws IOException {
        String name = String.valueOf(path.getFileName());
        String prefix = parent.prefix + name + "/";
        boolean isSoleEntry = hasNoSibling && parent.isSoleEntry;
        Optional<DirectoryContext> context = parent.context.enterDate(name).or(() -> enterTable(parent.context, name));
        if (context.isEmpty()) {
            refuseUnsupportedLayout(parent.context, name, prefix);
            if (isSoleEntry || (hasNoSibling && parent.context.tableDirectory() == null)) {
                context = Optional.of(parent.context.withName(name));
            } else {
                listing.skippedNames.add(prefix);
                return;
            }
        }
        boolean isWrapper =
                isSoleEntry && parent.isWrapper && context.get().date().equals(parent.context.date());
        Listing content =
                listDirectory(new Directory(path, prefix, context.get(), isSoleEntry, isWrapper, parent.depth + 1));
        if (!isSoleEntry && hasOtherTable(name, content)) {
            listing.skippedNames.add(prefix);
        } else {
            listing.files.addAll(content.files);
            listing.skippedNames.addAll(content.skippedNames);
        }
    }

    /** Spark names a directory like a file: {@code payment.csv/}. */
    private Optional<DirectoryContext> enterTable(DirectoryContext context, String name) {
        return findTableName(name)
                .map(tableName -> context.withTableDirectory(tableName).withName(name));
    }

    private Optional<String> findTableName(String directoryName) {
        String extension = FilenameUtils.getExtension(directoryName);
        return Stream.of(
                        directoryName,
                        extension.matches("csv|tsv|txt|jsonl?|parquet") ? FilenameUtils.getBaseName(directoryName) : "")
                .filter(name -> !DirectoryContext.isPartition(name))
                .filter(name -> tableFinder.apply(name).isPresent())
                .findFirst();
    }

    /** A directory such as {@code store1/} is named like a table, but contains a whole export. */
    private boolean hasOtherTable(String directoryName, Listing content) {
        Optional<SourceTable> table = findTableName(directoryName).flatMap(tableFinder);
        return table.isPresent()
                && content.files.stream()
                        .flatMap(file -> tableFinder.apply(file.stem()).stream())
                        .anyMatch(other -> !other.equals(table.get()));
    }

    private static void refuseUnsupportedLayout(DirectoryContext context, String name, String prefix) {
        if (context.tableDirectory() != null && TRANSACTION_DIRECTORIES.contains(name)) {
            throw Failure.refused(prefix + " shows that the part files beside it are incomplete or versioned."
                    + " Wait for the job that writes them, or export the table as plain files.");
        }
        if (DirectoryContext.isPartition(name)
                && (context.tableDirectory() != null || !context.date().isEmpty())) {
            throw Failure.refused(prefix + " is not a partition by date, and its files lack the partition's column."
                    + " Export the table without that partition key.");
        }
    }
}
