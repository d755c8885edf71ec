package dvdw.analytics.report;

import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.analytics.AnalyticsFixture;
import dvdw.analytics.IrregularDataSet;
import dvdw.analytics.Language;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Currency;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static Report readReport(ReportRequest request) {
        return Report.read(IrregularDataSet.FIXTURE.warehouse(), request);
    }

    @Test
    void latestReportCoversLastCompleteMonthWithRecommendationsAsOfToday() {
        Summary latest = readReport(ReportRequest.LATEST).summary();
        Summary past = readReport(ReportRequest.LATEST.about(YearMonth.of(2023, 6), null, null))
                .summary();
        Summary asOfJune = readReport(ReportRequest.LATEST.about(null, null, LocalDate.of(2023, 6, 30)))
                .summary();

        assertThat(latest.title()).isEqualTo("February 2024");
        assertThat(latest.asOfLabel()).isEqualTo("As of 15 March 2024");
        assertThat(latest.freshness()).contains("1 January 2023 to 15 March 2024", "Asia/Shanghai");
        assertThat(past.asOfLabel()).isEqualTo("As of 30 June 2023");
        assertThat(asOfJune.title()).isEqualTo("June 2023");
    }

    @Test
    void asOfDayAfterLastRentalAddsCaveat() {
        Summary summary = readReport(ReportRequest.LATEST.about(null, null, LocalDate.of(2024, 3, 30)))
                .summary();

        assertThat(summary.caveats())
                .anyMatch(text -> text.startsWith("The rentals end on 15 March 2024, but the advice is for 30 March"));
    }

    @Test
    void sparseMonthHasAnswersAndCaveats() {
        try (var fixture = new AnalyticsFixture()) {
            fixture.add(film(1, "Alien"), film(2, "Brazil"), copy(1, 1, 1), copy(2, 2, 1), copy(3, 1, 2))
                    .add(category(1, "Satire"), category(2, "Fantasy"))
                    .add(filmCategory(2, 1), filmCategory(2, 2))
                    .addRentals(1, 1, 1, "2023-12-01")
                    .addRentals(3, 1, 1, "2024-01-10")
                    .addRentals(1, 2, 3, "2024-01-11")
                    .addRentals(2, 2, 2, "2024-01-12")
                    .addRentals(1, 1, 1, "2024-04-02")
                    .load();
            var euroRequest = new ReportRequest(null, null, null, Language.EN, Currency.getInstance("EUR"), false);

            Summary summary = Report.read(fixture.warehouse(), euroRequest).summary();

            assertThat(summary.title()).isEqualTo("January 2024");
            assertThat(summary.kpis().getFirst().value()).isEqualTo("€6.00");
            assertThat(summary.answers())
                    .extracting(Summary.Answer::headline)
                    .containsExactly(
                            "Alien leads, with 4 rentals.",
                            "1 customer has gone quiet.",
                            "As far as the data can tell, by chance.");
            assertThat(summary.answers())
                    .extracting(Summary.Answer::detail)
                    .satisfiesExactly(
                            // Alien has no category, and Brazil's two rentals of the six are allocated to two.
                            films -> assertThat(films).contains("Fantasy is the strongest category, with 16.7%"),
                            customers -> assertThat(customers).contains("too thin for a call list"),
                            stock -> assertThat(stock).contains("(1 December 2023 to 31 January 2024)"));
            assertThat(String.join("\n", summary.caveats()))
                    .contains("only 6 rentals", "Only 3 of the month’s 31 days", "2 of the last 12 months");
            assertThat(Report.read(fixture.warehouse(), euroRequest.withLanguage(Language.ZH))
                            .renderHtml())
                    .contains("lang=\"zh-CN\"", "2024年1月", "Alien居首，共 4 次租借。");
            assertThatThrownBy(() ->
                            Report.read(fixture.warehouse(), euroRequest.about(YearMonth.of(2020, 1), null, null)))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("run from 2023-12-01 to 2024-04-02");
        }
    }

    @Test
    void comparisonWithPartialFirstMonthAddsCaveat() {
        try (var fixture = new AnalyticsFixture()) {
            fixture.addRentals(2, 1, 1, "2024-05-24")
                    .addRentals(9, 1, 1, "2024-06-10")
                    .addRentals(1, 1, 1, "2024-06-30")
                    .load();

            Summary summary =
                    Report.read(fixture.warehouse(), ReportRequest.LATEST).summary();

            assertThat(summary.kpis().get(1).changes())
                    .containsExactly(new Summary.Change(-1, "50.0%", "on the month before"));
            assertThat(summary.caveats()).anyMatch(text -> text.startsWith("The data begins on 24 May 2024"));
        }
    }

    @Test
    void paymentsOutsideMonthAndRejectedRowsAreReported() {
        try (var fixture = new AnalyticsFixture()) {
            var rental = fixture.createRental(1, 1, "2005-07-10");
            fixture.add(rental, fixture.createPayment(rental, "2020-03-01", "2.99"))
                    .add(fixture.createPayment(rental, "2020-03-01", "two"))
                    .load();

            Report report = Report.read(fixture.warehouse(), ReportRequest.LATEST);

            assertThat(String.join("\n", report.summary().caveats()))
                    .contains("1 of this month’s 1 rentals were paid for in other months", "only part of this month");
            assertThat(report.renderHtml()).contains("Rows of payment could not be read");
        }
    }

    @Test
    void ambiguousMetricsHaveFootnotes() {
        assertThat(readReport(ReportRequest.LATEST).renderHtml())
                .contains("Share of all rentals in March 2023, and in February 2024.", "not what it caused")
                .containsPattern("(?s)lifecycle-flow-chart.*>Mar 2024\\*<.*cohorts-chart");
    }

    @Test
    void contactsAppearOnlyOnRequest() {
        assertThat(readReport(ReportRequest.LATEST).renderHtml())
                .contains("Northerner")
                .doesNotContain("@example.com", "555-01");
        assertThat(readReport(ReportRequest.LATEST.includingContacts(true)).renderHtml())
                .contains("@example.com", "555-01");
    }

    @Test
    void storeReportOmitsCustomersOfOtherStores() {
        String storeHtml = readReport(ReportRequest.LATEST.about(null, 2L, null).includingContacts(true))
                .renderHtml();

        assertThat(storeHtml)
                .contains("Southerner", "whose home store is another are not named")
                .doesNotContain("Northerner")
                .doesNotContainPattern("customer\\d*[13579]@");
    }

    @Test
    void unwritableOutputDirectoryFailsWithRemedy(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("taken"), "mine");

        assertThatThrownBy(() -> readReport(ReportRequest.LATEST).writeTo(file))
                .hasMessageContaining("taken")
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.remedies())
                                .extracting(Remedy::parameter)
                                .containsExactly(Parameter.OUTPUT_PATH));
        assertThat(file).hasContent("mine");
    }
}
