package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The range in which some editions of Pagila store a rental's two dates, in PostgreSQL's text format:
 * {@code ["2005-05-24 22:53:30","2005-05-26 22:04:30")}.
 */
public record RentalPeriod(
        @Nullable String rentalDate, @Nullable String returnDate) {
    public static final List<String> COLUMNS = List.of("rental_date", "return_date");

    private static final Pattern RANGE = Pattern.compile("\\s*[\\[(]([^,]*),(?:infinity|([^,]*))[\\])]\\s*");

    public static boolean isPeriodColumn(SourceTable table, String sourceName) {
        return ColumnMatcher.normalizeName(sourceName).equals("rentalperiod")
                && table.columns().stream().map(Column::name).toList().containsAll(COLUMNS);
    }

    /** Text that is not a range becomes the rental date, so that the row's rejection shows it. */
    public static RentalPeriod of(@Nullable String text) {
        Matcher range = RANGE.matcher(text == null ? "" : text);
        return range.matches() ? new RentalPeriod(range.group(1), range.group(2)) : new RentalPeriod(text, null);
    }
}
