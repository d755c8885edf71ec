package dvdw.source.file.xml;

import dvdw.source.file.export.ExportFile;
import dvdw.source.file.record.RecordFile;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.record.TableCriteria;
import dvdw.warehouse.Failure;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** An XML file, in which a table is the type of element that has the table's name or its columns. */
public final class XmlFile implements RecordFile {
    private final ExportFile file;
    private final List<XmlRecords> candidates;
    private final boolean isEmpty;

    /** An empty list has no elements that could name its columns. */
    private record EmptyGrid(List<String> columnNames) implements RecordGrid {
        @Override
        public String getName() {
            return "";
        }

        @Override
        public List<String> getColumnNames() {
            return columnNames;
        }

        @Override
        public void scanRecords(Projection projection, RecordVisitor visitor) {}
    }

    /** @param defaultEncoding applies unless the file declares a legacy encoding or has a byte-order mark */
    public XmlFile(ExportFile file, Charset defaultEncoding) {
        Charset encoding = XmlCursor.findEncoding(file, defaultEncoding);
        ElementType document = XmlCursor.readFile(file, encoding, ElementType::inferDocumentType);
        this.file = file;
        this.isEmpty = document.streamDescendants().allMatch(type -> type.getDepth() == 1 && !type.hasText());
        this.candidates = document.streamDescendants()
                .filter(ElementType::hasFields)
                .map(type -> new XmlRecords(file, encoding, document, type))
                .toList();
    }

    @Override
    public List<? extends RecordGrid> listGrids() {
        return candidates.stream()
                .filter(records -> records.type().isRepeated() && isOutermost(records))
                .toList();
    }

    @Override
    public List<? extends RecordGrid> findGrids(TableCriteria table) {
        List<XmlRecords> eligible = candidates.stream()
                .filter(records ->
                        table.matchesFile() || (isOutermost(records) && table.matchesName(records.getName())))
                .toList();
        List<XmlRecords> keyed = eligible.stream().filter(table::hasKey).toList();
        if (keyed.isEmpty() && isEmpty && table.matchesFile()) {
            return List.of(new EmptyGrid(table.listColumnNames()));
        }
        if (keyed.isEmpty()) {
            // The caller's error then lists the columns of the most frequent element.
            return eligible.stream()
                    .filter(records -> records.type().getDepth() > 1)
                    .filter(records -> table.matchesFile() || records.type().isRepeated())
                    .max(Comparator.comparingLong(
                                    (XmlRecords records) -> records.type().getCount())
                            .thenComparingLong(table::countMatchingColumns))
                    .stream()
                    .toList();
        }
        XmlRecords best = keyed.stream()
                .max(Comparator.<XmlRecords>comparingLong(table::countMatchingColumns)
                        .thenComparingInt(records -> records.type().getDepth()))
                .orElseThrow();
        findRival(best, keyed, table).ifPresent(rival -> {
            throw Failure.refused(file.name() + " has records of one table in both "
                    + best.type().formatPath() + " and " + rival.type().formatPath()
                    + ". Export them as one list, or as separate files.");
        });
        return List.of(best);
    }

    /** Another type with the table's key and most of its columns, unless it is named after another table. */
    private static Optional<XmlRecords> findRival(XmlRecords best, List<XmlRecords> keyed, TableCriteria table) {
        return keyed.stream()
                .filter(other -> !other.equals(best))
                .filter(other -> 2 * table.countMatchingColumns(other) > table.countMatchingColumns(best))
                .filter(other -> table.matchesName(other.getName()) || !table.matchesAnyTable(other.getName()))
                // A wrapper of one record has that record's fields too, under dotted names.
                .filter(other -> best.type().isRepeated() || !other.type().isAncestorOf(best.type()))
                .findFirst();
    }

    private static boolean isOutermost(XmlRecords records) {
        return records.type().streamAncestors().noneMatch(ElementType::isRepeated);
    }
}
