package dvdw.analytics.report;

import dvdw.analytics.DataKind;
import dvdw.analytics.Metric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Builds the sentences that answer the owner's three questions. */
record AnswerBuilder(ReportData data, ReportLocalizer localizer) {
    private static final int MAX_LISTED_NAMES = 3;

    List<Summary.Answer> build() {
        return List.of(buildFilmAnswer(), buildCustomerAnswer(), buildStockAnswer());
    }

    private Summary.Answer createAnswer(String topic, String headline, List<String> detail) {
        return new Summary.Answer(
                localizer.formatMessage("question." + topic), headline, localizer.joinSentences(detail));
    }

    private Summary.Answer buildFilmAnswer() {
        MetricResult films = data.getResult(Metric.POPULARITY)
                .filter(film -> film.hasValue("film_id") && film.getLong("rentals") > 0);
        if (films.isEmpty()) {
            return createAnswer("films", localizer.formatMessage("films.none"), List.of());
        }
        long maxRentals = films.getFirst().getLong("rentals");
        MetricResult topFilms = films.filter(film -> film.getLong("rentals") == maxRentals);
        MetricResult otherFilms = films.filter(film -> film.getLong("rentals") < maxRentals);
        List<String> detail = new ArrayList<>();
        if (topFilms.size() > MAX_LISTED_NAMES) {
            detail.add(localizer.formatMessage("films.among", formatNames(topFilms, "title")));
        } else if (!otherFilms.isEmpty()) {
            detail.add(localizer.formatMessage(
                    "films.next",
                    localizer.formatList(otherFilms.limit(2).stream()
                            .map(film -> localizer.formatMessage(
                                    "with-count", film.getText("title"), film.getLong("rentals")))
                            .toList())));
        }
        MetricResult categories = data.getResult(Metric.CATEGORIES);
        MetricResult knownCategories = categories.filter(AnswerBuilder::isKnown);
        if (knownCategories.size() > 1) {
            BigDecimal rentalPercent = knownCategories
                    .getFirst()
                    .getDecimal("rentals")
                    .movePointRight(2)
                    .divide(categories.sum("rentals"), 1, RoundingMode.HALF_UP);
            detail.add(localizer.formatMessage(
                    "films.category",
                    localizer.formatCell(knownCategories.getFirst(), "category"),
                    localizer.formatNumber(rentalPercent)));
        }
        if (!data.missingData().contains(DataKind.CATEGORIES)) {
            detail.add(describeDecline());
        }
        String rentals = localizer.formatCount("rental", maxRentals);
        String subject = topFilms.size() > MAX_LISTED_NAMES
                ? localizer.formatCount("film", topFilms.size())
                : formatNames(topFilms, "title");
        return createAnswer(
                "films",
                localizer.formatMessage(topFilms.size() == 1 ? "films.lead" : "films.tie", subject, rentals),
                detail);
    }

    private String describeDecline() {
        MetricResult categories = data.getResult(Metric.CATEGORY_TREND);
        MetricResult declining = categories.filter(category -> category.isTrue("is_declining") && isKnown(category));
        if (categories.isEmpty()) {
            return data.formatEmptyReason(Metric.CATEGORY_TREND, localizer);
        }
        return declining.isEmpty()
                ? localizer.formatMessage("films.steady")
                : localizer.formatMessage("films.decline", formatNames(declining, "category"));
    }

    private static boolean isKnown(MetricRow category) {
        return !category.getText("category").equals("Unknown");
    }

    private String formatNames(MetricResult rows, String column) {
        return localizer.formatList(rows.limit(MAX_LISTED_NAMES).stream()
                .map(row -> localizer.formatCell(row, column))
                .toList());
    }

    private Summary.Answer buildCustomerAnswer() {
        MetricResult atRisk = data.getResult(Metric.CHURN_RISK);
        MetricResult stages = data.getResult(Metric.STAGES);
        if (stages.isEmpty()) {
            return createAnswer("customers", data.formatEmptyReason(Metric.STAGES, localizer), List.of());
        }
        String stageSummary = localizer.formatMessage(
                "customers.stages",
                localizer.formatDay(data.scope().today()),
                countCustomersInStage(stages, "new") + countCustomersInStage(stages, "active"),
                countCustomersInStage(stages, "dormant"),
                data.getSetting("active_days"),
                countCustomersInStage(stages, "churned"),
                data.getSetting("dormant_days"));
        if (atRisk.isEmpty()) {
            return createAnswer(
                    "customers",
                    localizer.formatMessage(
                            "customers.quiet",
                            countCustomersInStage(stages, "dormant") + countCustomersInStage(stages, "churned")),
                    List.of(stageSummary, data.formatEmptyReason(Metric.CHURN_RISK, localizer)));
        }
        boolean isTruncated = atRisk.size() >= data.getSetting("call_list_size");
        return createAnswer(
                "customers",
                localizer.formatMessage(
                        isTruncated ? "customers.at-least" : "customers.at-risk",
                        localizer.formatCount("regular", atRisk.size())),
                !data.hasColumnData("revenue_at_stake")
                        ? List.of(stageSummary)
                        : List.of(
                                localizer.formatMessage(
                                        "customers.stake", localizer.formatMoney(atRisk.sum("revenue_at_stake"))),
                                stageSummary));
    }

    private static long countCustomersInStage(MetricResult stages, String stage) {
        return stages.filter(row -> row.getText("stage").equals(stage))
                .getFirst()
                .getLong("customers");
    }

    private Summary.Answer buildStockAnswer() {
        MetricResult gaps = data.getResult(Metric.TURNOVER_GAPS);
        MetricResult significantGaps = gaps.filter(gap -> gap.isTrue("is_beyond_chance"));
        List<String> detail = new ArrayList<>();
        String headline;
        if (gaps.isEmpty()) {
            headline = data.formatEmptyReason(Metric.TURNOVER_GAPS, localizer);
        } else if (significantGaps.isEmpty()) {
            headline = localizer.formatMessage("stock.chance");
            detail.add(localizer.formatMessage("stock.chance-detail"));
            detail.add(describeGap(gaps.getFirst()));
        } else {
            MetricResult mainCauseGaps = significantGaps.listDistinct("cause").stream()
                    .map(cause ->
                            significantGaps.filter(gap -> gap.getText("cause").equals(cause)))
                    .max(Comparator.comparingInt(MetricResult::size))
                    .orElseThrow();
            headline = localizer.formatMessage(
                    "stock.cause." + mainCauseGaps.getFirst().getText("cause"));
            detail.add(localizer.formatMessage("stock.clear", mainCauseGaps.size(), significantGaps.size()));
            detail.add(describeGap(mainCauseGaps.getFirst()));
        }
        MetricResult stores = data.getResult(Metric.STORE_TURNOVER)
                .filter(store -> store.hasValue("store_id") && store.getLong("rentals") > 0);
        if (stores.size() > 1) {
            detail.add(localizer.formatMessage(
                    "stock.stores",
                    localizer.formatCell(stores.getFirst(), "turnover"),
                    stores.getFirst().getText("store"),
                    localizer.formatCell(stores.getLast(), "turnover"),
                    stores.getLast().getText("store")));
        }
        return createAnswer("stock", headline, detail);
    }

    private String describeGap(MetricRow gap) {
        return localizer.formatMessage(
                "stock.example",
                gap.getText("title"),
                describeStoreSide(gap, "fast"),
                describeStoreSide(gap, "slow"),
                localizer.formatPeriod(data.scope().createCaptionFilter(Metric.TURNOVER_GAPS)));
    }

    private String describeStoreSide(MetricRow gap, String columnPrefix) {
        return localizer.formatMessage(
                "stock.shelf",
                localizer.formatCount("rental", gap.getLong(columnPrefix + "_rentals")),
                localizer.formatCount("disc", gap.getLong(columnPrefix + "_copies")),
                gap.getText(columnPrefix + "_store"));
    }
}
