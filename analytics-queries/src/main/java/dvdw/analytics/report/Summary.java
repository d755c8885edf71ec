package dvdw.analytics.report;

import java.util.List;

/** The first section of a report, with localised text. */
public record Summary(
        String title,
        String storeLabel,
        String freshness,
        List<Kpi> kpis,
        List<String> caveats,
        List<Answer> answers,
        String asOfLabel,
        List<Recommendation> recommendations) {
    /** A key performance indicator, with its changes on earlier periods. */
    public record Kpi(String label, String value, List<Change> changes) {}

    /** {@code direction} is -1, 0 or 1. */
    public record Change(int direction, String percent, String comparisonLabel) {
        public String arrow() {
            return direction < 0 ? "▼" : direction > 0 ? "▲" : "=";
        }
    }

    public record Answer(String question, String headline, String detail) {}

    /** {@code anchor} is the id of the table with the complete list. */
    public record Recommendation(String title, String anchor, String leadText, List<Item> items) {}

    public record Item(String subject, String amount, String detail) {}
}
