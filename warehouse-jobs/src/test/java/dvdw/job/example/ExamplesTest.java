package dvdw.job.example;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.job.JobFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The examples of docs/api.md. */
class ExamplesTest {
    @Test
    void embeddingProgramRunsLoad() {
        try (var fixture = new JobFixture()) {
            int batchId = Embedding.load(
                    fixture.warehouseFixture.warehouse().url(),
                    fixture.warehouseFixture.home(),
                    fixture.warehouseFixture.getExportDirectory());

            assertThat(fixture.warehouseFixture.fetchRows(
                            "select rental_id from dw.fact_rental where etl_batch_id = " + batchId))
                    .containsExactlyInAnyOrder("1", "2");
        }
    }

    @Test
    void embeddingProgramRunsJobWithCustomFormatAndStep() {
        try (var fixture = new JobFixture()) {
            fixture.writeFile("inbox/rental.fixed", """
                    rental_id       rental_date     inventory_id    customer_id     staff_id        return_date
                    7               2024-01-15      1               1               1               2024-01-17
                    """);
            Path job = fixture.writeFile("import.yaml", """
                    parameters: {folder: }
                    steps:
                      - load: ${folder}
                      - {for_each: {files: "${folder}/*"}, archive: {file: "${file}", to: done}}
                    """);

            assertThat(Embedding.runJob(
                            fixture.warehouseFixture.warehouse().url(), fixture.warehouseFixture.home(), job))
                    .as(() -> fixture.warehouseFixture
                            .fetchRows("select error from etl.job_run")
                            .toString())
                    .isTrue();

            assertThat(fixture.warehouseFixture.fetchRows("select rental_id, rental_date_key from dw.fact_rental"))
                    .containsExactly("7 | 20240115");
            assertThat(fixture.resolvePath("inbox")).isEmptyDirectory();
            assertThat(fixture.resolvePath("done/rental.fixed")).exists();
        }
    }

    @Test
    void manualExamplesMatchTestedSources() throws IOException {
        var sources = new StringBuilder();
        for (String name : List.of("Embedding", "ArchiveStep", "FixedWidthFormat")) {
            sources.append(Files.readString(Path.of("src/test/java/dvdw/job/example", name + ".java")));
        }
        List<String> codeBlocks = Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(Path.of("../docs/api.md")))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(codeBlocks).hasSize(4).allSatisfy(code -> assertThat(sources).containsIgnoringWhitespaces(code));
    }
}
