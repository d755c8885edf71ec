package dvdw.analytics.report;

import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.analytics.Language;
import dvdw.load.WarehouseFixture;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenRejectsTest {
    @TempDir
    Path outputDirectory;

    @Test
    void reportCountsOpenRejectsOfAllPublishedBatchesOnce() throws IOException {
        try (var fixture = new WarehouseFixture()) {
            fixture.load(rental(1, "2024-01-15"), payment(1, "2024-01-15", "2.99"), payment(2, "2024-01-15", "four"));
            fixture.load(
                    payment(2, "2024-01-15", "four"),
                    payment(3, "2024-01-16", "five"),
                    payment(4, "2024-01-16", "1.00"),
                    payment(4, "2024-01-16", "2.00"),
                    film(1, "Alien").with("length", "long"));
            assertThatThrownBy(() -> fixture.load(IntStream.range(100, 200)
                            .mapToObj(id -> payment(id, "2024-01-17", "refused"))
                            .toList()))
                    .isInstanceOf(Failure.class);
            fixture.load(payment(5, "2024-01-17", "2.99"));

            assertThat(fixture.fetchRows("select check_name, offending_rows from analytics.findings"))
                    .containsExactly("rejected_rows | 2", "conflicting_rows | 1", "dropped_values | 1");
            assertBothFilesContain(fixture, Language.EN, "rows that could not be read: 2 in payment.");
            assertBothFilesContain(fixture, Language.ZH, "源数据行无法读取，未计入各项数字：payment 表 2 处");
            assertThat(Report.read(fixture.warehouse(), ReportRequest.LATEST)
                            .summary()
                            .caveats())
                    .anyMatch(text -> text.contains("values that could not be read: 1 in film."))
                    .anyMatch(text -> text.contains("the key of another row: 1 in payment."))
                    .noneMatch(text -> text.contains("The latest load has"));
        }
    }

    private void assertBothFilesContain(WarehouseFixture fixture, Language language, String caveat) throws IOException {
        Report.read(fixture.warehouse(), new ReportRequest(null, null, null, language, null, false))
                .writeTo(outputDirectory);
        String finding = "Rows of payment could not be read";
        assertThat(Files.readString(outputDirectory.resolve("report.html"))).contains(caveat, finding);
        List<String> cells = new ArrayList<>();
        try (var workbook =
                WorkbookFactory.create(outputDirectory.resolve("report.xlsx").toFile(), null, true)) {
            workbook.forEach(sheet -> sheet.forEach(row -> row.forEach(cell -> cells.add(cell.toString()))));
        }
        assertThat(String.join("\n", cells)).contains(caveat, finding);
    }
}
