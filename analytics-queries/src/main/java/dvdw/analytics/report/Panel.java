package dvdw.analytics.report;

import dvdw.analytics.Metric;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One table of the page, with localised text. The page's script draws a chart from the table's cells, so the values
 * remain available to screen readers and to mail clients that run no scripts.
 *
 * @param note the reason why it is empty, or a footnote
 */
public record Panel(
        String id,
        Type type,
        boolean isWide,
        String title,
        String caption,
        List<Cell> header,
        List<List<Cell>> rows,
        String note) {
    /** The anchor of the panel's entry in the metric dictionary, if it has one. */
    public Optional<String> findDictionaryAnchor() {
        return Stream.of(Metric.values())
                .map(Metric::id)
                .filter(metric -> id.equals(metric) || id.equals(metric + "-chart"))
                .findFirst()
                .map(metric -> "about-" + metric);
    }

    /** In a chart, each row is a label and each further column a series. */
    public enum Type {
        TABLE,
        TREND,
        BARS,
        STACKED_BARS,
        HEATMAP
    }

    /** {@code value} is the raw value for sorting and drawing; empty for text. */
    public record Cell(String text, String value, boolean isNumeric) {
        static Cell ofText(String text) {
            return new Cell(text, "", false);
        }

        static Cell of(ReportLocalizer localizer, MetricRow row, String column) {
            return new Cell(
                    localizer.formatCell(row, column), isNumeric(column) ? row.getText(column) : "", isNumeric(column));
        }

        /** A phone number is styled as numeric, so that it does not wrap. */
        static boolean isNumeric(String column) {
            return !ColumnFormat.of(column).isText() || column.equals("phone");
        }
    }

    /** The panels under one heading. */
    public record Section(String id, String title, List<Panel> panels) {}
}
