package dvdw.source.file.grid;

import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.RentalPeriod;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Presents a grid's {@link RentalPeriod} column as two date columns. */
public record RangeColumnSplitter(Grid delegate, int columnIndex) implements Grid {
    /** Returns {@code header} unchanged, unless it has a period column instead of the date columns. */
    public static Header splitPeriodColumn(Header header, SourceTable table, ColumnMatcher columns) {
        List<String> names = new ArrayList<>(header.names());
        boolean hasDates = names.stream()
                .flatMap(name -> columns.findColumn(name).stream())
                .anyMatch(column -> RentalPeriod.COLUMNS.contains(column.name()));
        for (int columnIndex = 0; columnIndex < names.size() && !hasDates; columnIndex++) {
            if (RentalPeriod.isPeriodColumn(table, names.get(columnIndex))) {
                names.remove(columnIndex);
                names.addAll(columnIndex, RentalPeriod.COLUMNS);
                return new Header(
                        new RangeColumnSplitter(header.grid(), columnIndex), header.line(), names, header.score());
            }
        }
        return header;
    }

    @Override
    public void scan(Visitor visitor) {
        delegate.scan(new Visitor() {
            @Override
            public boolean row(long line, @Nullable String[] cells) {
                return visitor.row(line, columnIndex < cells.length ? splitPeriod(cells) : cells);
            }

            @Override
            public void malformed(long line, String reason) {
                visitor.malformed(line, reason);
            }
        });
    }

    private @Nullable String[] splitPeriod(@Nullable String[] cells) {
        RentalPeriod period = RentalPeriod.of(cells[columnIndex]);
        @Nullable String[] splitCells = Arrays.copyOf(cells, cells.length + 1);
        System.arraycopy(cells, columnIndex, splitCells, columnIndex + 1, cells.length - columnIndex);
        splitCells[columnIndex] = period.rentalDate();
        splitCells[columnIndex + 1] = period.returnDate();
        return splitCells;
    }

    @Override
    public boolean isDelimited() {
        return delegate.isDelimited();
    }

    @Override
    public LocalDate dayZero() {
        return delegate.dayZero();
    }
}
