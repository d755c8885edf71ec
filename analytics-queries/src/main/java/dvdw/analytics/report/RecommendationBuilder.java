package dvdw.analytics.report;

import dvdw.analytics.DataKind;
import dvdw.analytics.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Builds the week's recommendations: the first rows of each list, with empty lists last. */
record RecommendationBuilder(ReportData data, ReportLocalizer localizer) {
    private static final int MAX_ITEMS = 4;

    List<Summary.Recommendation> build() {
        MetricResult calls = data.getResult(Metric.CHURN_RISK);
        MetricResult transfers = data.getResult(Metric.TRANSFERS);
        MetricResult purchases = data.getResult(Metric.PURCHASES);
        List<Summary.Recommendation> recommendations = List.of(
                buildRecommendation(
                        Metric.CHURN_RISK,
                        localizer.formatMessage(
                                data.hasColumnData("revenue_at_stake") ? "call.lead" : "call.lead-without-revenue",
                                localizer.formatCount("customer", calls.size())),
                        this::describeCall),
                buildRecommendation(
                        Metric.TRANSFERS,
                        localizer.formatMessage(
                                "move.lead",
                                localizer.formatCount("disc", transfers.size()),
                                localizer.formatMoney(transfers.sum("net_gain"))),
                        this::describeTransfer),
                buildRecommendation(
                        Metric.PURCHASES,
                        localizer.formatMessage(
                                "buy.lead",
                                localizer.formatCount(
                                        "disc", purchases.sum("copies_to_buy").longValue()),
                                localizer.formatMoney(purchases.sum("cost")),
                                localizer.formatMoney(purchases.sum("net_gain"))),
                        this::describePurchase),
                buildCleanupRecommendation());
        return recommendations.stream()
                .sorted(Comparator.comparing(
                        recommendation -> recommendation.items().isEmpty()))
                .toList();
    }

    private Summary.Recommendation buildRecommendation(
            Metric metric, String leadText, Function<MetricRow, Summary.Item> itemBuilder) {
        MetricResult rows = data.getResult(metric);
        return new Summary.Recommendation(
                localizer.formatMessage("action." + metric.id()),
                metric.id(),
                rows.isEmpty() ? data.formatEmptyReason(metric, localizer) : leadText,
                rows.limit(MAX_ITEMS).stream().map(itemBuilder).toList());
    }

    private Summary.Item describeCall(MetricRow customer) {
        List<String> detail =
                new ArrayList<>(List.of(localizer.formatMessage("call.reasons", customer.getText("reasons"))));
        if (customer.hasValue("film_to_offer")) {
            detail.add(localizer.formatMessage("call.offer", customer.getText("film_to_offer")));
        }
        if (data.scope().request().includesContacts()) {
            detail.add((customer.getText("phone") + " " + customer.getText("email")).strip());
        }
        return new Summary.Item(
                customer.getText("customer"),
                data.hasColumnData("revenue_at_stake") ? localizer.formatCell(customer, "revenue_at_stake") : "",
                localizer.joinSentences(detail));
    }

    private Summary.Item describeTransfer(MetricRow copy) {
        return new Summary.Item(
                copy.getText("title"),
                "+" + localizer.formatCell(copy, "net_gain"),
                localizer.formatMessage(
                        "move.step",
                        copy.getText("inventory_id"),
                        copy.getText("from_store"),
                        copy.getText("to_store")));
    }

    private Summary.Item describePurchase(MetricRow storeFilm) {
        return new Summary.Item(
                storeFilm.getText("title"),
                "+" + localizer.formatCell(storeFilm, "net_gain"),
                localizer.formatMessage(
                        storeFilm.hasValue("store") ? "buy.step" : "buy.step-without-store",
                        localizer.formatCount("disc", storeFilm.getLong("copies_to_buy")),
                        storeFilm.getText("store"),
                        storeFilm.getLong("copies"),
                        localizer.formatCount("rental", storeFilm.getLong("rentals"))));
    }

    private Summary.Recommendation buildCleanupRecommendation() {
        MetricResult overdue = data.getResult(Metric.OVERDUE).filter(copy -> !copy.isTrue("is_written_off"));
        MetricResult markdowns = data.getResult(Metric.DEAD_STOCK)
                .filter(storeFilm -> storeFilm.getText("advice").equals("mark down"));
        List<Summary.Item> items = new ArrayList<>();
        if (!overdue.isEmpty()) {
            items.add(new Summary.Item(
                    localizer.formatMessage("chase.subject", localizer.formatCount("disc", overdue.size())),
                    formatSum(overdue, "replacement_cost"),
                    localizer.formatMessage(
                            "chase.step",
                            overdue.getFirst().getText("title"),
                            localizer.formatCount("day", overdue.getFirst().getLong("days_overdue")))));
        }
        if (!markdowns.isEmpty()) {
            items.add(new Summary.Item(
                    localizer.formatMessage(
                            "sell.subject",
                            localizer.formatCount(
                                    "disc", markdowns.sum("copies").longValue())),
                    formatSum(markdowns, "stock_value"),
                    localizer.formatMessage(
                            "sell.step", data.getSetting("dead_days"), data.getSetting("markdown_percent"))));
        }
        boolean hasCopies = !data.missingData().contains(DataKind.COPIES);
        return new Summary.Recommendation(
                localizer.formatMessage("action.overdue"),
                (overdue.isEmpty() ? Metric.DEAD_STOCK : Metric.OVERDUE).id(),
                items.isEmpty()
                        ? localizer.formatMessage(hasCopies ? "clear.none" : "empty.overdue")
                        : formatCleanupLead(!overdue.isEmpty()),
                items);
    }

    private String formatCleanupLead(boolean hasOverdueCopies) {
        List<String> sentences = new ArrayList<>(List.of(localizer.formatMessage(
                data.hasColumnData("replacement_cost") ? "clear.lead" : "clear.lead-without-cost")));
        if (hasOverdueCopies) {
            sentences.addAll(data.listLimitations(Metric.OVERDUE));
        }
        return localizer.joinSentences(sentences);
    }

    private String formatSum(MetricResult rows, String column) {
        return data.hasColumnData(column) ? localizer.formatMoney(rows.sum(column)) : "";
    }
}
