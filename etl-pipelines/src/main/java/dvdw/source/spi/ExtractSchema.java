package dvdw.source.spi;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.ReadOptions;
import dvdw.source.config.SharedSource;
import dvdw.source.config.SoftDeletes;
import dvdw.source.config.SourceSettings;
import dvdw.source.config.TableSettings;
import dvdw.source.parse.ValueParseException;
import dvdw.source.parse.ValueParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cell index of each column in an extract's rows, and the parser for their values.
 *
 * @param header the name of each cell: the model's column name if it matches one, else the source's. The source's
 *     cells come first, then the {@code derivedCells}, which {@link #project} appends
 * @param types the source's type of each cell; empty if the source declares none
 * @param markers the soft-delete columns
 * @param currencyIndex the index of the currency column, or -1
 * @param sharing present if other tables read the same rows
 */
public record ExtractSchema(
        SourceTable table,
        List<String> header,
        List<String> types,
        ReadOptions options,
        ValueParser valueParser,
        List<SoftDeletes.Marker> markers,
        int currencyIndex,
        List<DerivedCell> derivedCells,
        Optional<SharedSource> sharing) {
    private static final String UNUSED_SUFFIX = " (not used)";

    /** Matches the source's column names to the model's, and refuses a source that lacks a required one. */
    public static ExtractSchema of(
            SourceTable table,
            String extractName,
            List<String> sourceNames,
            List<String> types,
            SourceSettings settings) {
        TableSettings tableSettings = settings.getTableSettings(table);
        ColumnMatcher matcher = new ColumnMatcher(table, tableSettings);
        matcher.requireColumns(extractName, sourceNames, column -> column.requirement() != Column.Requirement.OPTIONAL);
        List<String> header = new ArrayList<>();
        sourceNames.forEach(sourceName -> header.add(renameUnusedColumn(sourceName, table)));
        Set<Integer> boundIndexes = new HashSet<>();
        List<DerivedCell> derivedCells = new ArrayList<>();
        for (Column column : matcher.listColumns()) {
            if (matcher.isSuperseded(column, header::contains)) {
                continue;
            }
            List<Integer> indexes = matcher.findSourceIndexes(extractName, column, sourceNames);
            String constant = tableSettings.constants().get(column.name());
            if (indexes.size() == 1 && table.columns().contains(column) && boundIndexes.add(indexes.getFirst())) {
                header.set(indexes.getFirst(), column.name());
            } else if (!indexes.isEmpty() || constant != null) {
                derivedCells.add(new DerivedCell(column, indexes, constant, matcher.findOptionalPart(column)));
                header.add(column.name());
            }
        }
        ReadOptions options = tableSettings.options();
        return new ExtractSchema(
                table,
                List.copyOf(header),
                types,
                options,
                new ValueParser(extractName, options.toValueFormat()),
                options.softDeletes().findMarkers(table, header).stream()
                        .filter(marker -> tableSettings.canMarkDeleted(marker.name()))
                        .toList(),
                IntStream.range(0, header.size())
                        .filter(index -> ColumnMatcher.isCurrency(table, header.get(index)))
                        .findFirst()
                        .orElse(-1),
                List.copyOf(derivedCells),
                tableSettings.sharing());
    }

    /** Renames a source column that has a model column's name but is not mapped to it, so that lookups miss it. */
    private static String renameUnusedColumn(String sourceName, SourceTable table) {
        boolean isModelName = table.columns().stream().map(Column::name).anyMatch(sourceName::equals);
        return isModelName ? sourceName + UNUSED_SUFFIX : sourceName;
    }

    public ExtractSchema withValueParser(ValueParser parser) {
        return new ExtractSchema(table, header, types, options, parser, markers, currencyIndex, derivedCells, sharing);
    }

    /** Whether the rows are transactions that repeat this table's members, so that a missing member implies nothing. */
    public boolean isDenormalized() {
        return sharing.filter(SharedSource::isDenormalized).isPresent();
    }

    public boolean hasObservations() {
        return sharing.filter(SharedSource::hasObservations).isPresent();
    }

    /** The number of cells that a reader supplies. */
    public int getSourceWidth() {
        return header.size() - derivedCells.size();
    }

    /** A sink for a reader's rows, which passes them to {@code sink} with the derived cells appended. */
    public RowSink project(RowSink sink) {
        return ProjectingSink.wrap(sink, getSourceWidth(), derivedCells);
    }

    /** The reader's cells that feed {@code column}: several for a composite key, none if absent or a constant. */
    public List<Integer> listSourceIndexes(Column column) {
        int index = indexOf(column);
        if (index < getSourceWidth()) {
            return index < 0 ? List.of() : List.of(index);
        }
        return derivedCells.get(index - getSourceWidth()).sourceIndexes();
    }

    /** The reader's cell that feeds {@code column}, or -1. For a composite key, that of its last part. */
    public int findSourceIndex(Column column) {
        List<Integer> indexes = listSourceIndexes(column);
        return indexes.isEmpty() ? -1 : indexes.getLast();
    }

    /** The indexes of the cells that are read although they are not columns of the table. */
    public List<Integer> listAuxiliaryIndexes() {
        return Stream.concat(markers.stream().map(SoftDeletes.Marker::index), Stream.of(currencyIndex))
                .filter(index -> index >= 0)
                .toList();
    }

    public List<String> listUnusedColumns() {
        Set<Integer> usedIndexes = new HashSet<>(listAuxiliaryIndexes());
        table.columns().forEach(column -> usedIndexes.addAll(listSourceIndexes(column)));
        usedIndexes.addAll(List.of(indexOf(SharedSource.ROW_KEY), indexOf(SharedSource.ITEM)));
        return IntStream.range(0, getSourceWidth())
                .filter(index ->
                        !usedIndexes.contains(index) && !header.get(index).isBlank())
                .mapToObj(index -> header.get(index).replace(UNUSED_SUFFIX, ""))
                .filter(name ->
                        sharing.map(shared -> shared.isReportedAsUnused(name)).orElse(true))
                .toList();
    }

    /** The table's value columns that the source lacks, except the fallbacks for columns that it has. */
    public List<String> listAbsentColumns() {
        return table.listValueColumns().stream()
                .filter(column -> indexOf(column) < 0)
                .filter(column -> column.primaryName() == null || !header.contains(column.primaryName()))
                .map(Column::name)
                .toList();
    }

    public boolean isMarkedDeleted(String extractName, @Nullable Object[] cells) throws ValueParseException {
        for (int index = 0; index < markers.size(); index++) {
            SoftDeletes.Marker marker = markers.get(index);
            if (marker.isSet(extractName, RowSink.getCell(cells, marker.index()), options())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the row has a soft-delete column, or the settings disable soft deletes. */
    public boolean hasDeletionMarker(@Nullable Object[] cells) {
        return options().softDeletes().isDisabled()
                || (!markers.isEmpty()
                        && (markers.getFirst().index() < header.size()
                                || RowSink.getCell(cells, markers.getFirst().index()) != null));
    }

    /** False if no column matches {@code deleted_when}. The fields of JSON objects are not known in advance. */
    public boolean mayHaveDeclaredMarker() {
        return markers.stream()
                .anyMatch(marker -> marker.index() >= header.size()
                        || options().softDeletes().isDeclared(marker.name()));
    }

    /** The column's cell index, or -1 if the source lacks the column. */
    public int indexOf(Column column) {
        return header.indexOf(column.name());
    }
}
