package dvdw.job.step;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.job.JobFixture;
import dvdw.job.JobResult;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(120)
class LocalStepsTest {
    private static final String SPECIAL_CHARACTERS = "=O'Neil\"; drop table x; $(touch oops) ${job} ? 张";

    private final JobFixture fixture = new JobFixture();

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    @Test
    void exportPreservesValueTypesInEveryFormat() throws IOException {
        fixture.writeFile("rows.sql", """
                select ${name} as name, -4.90 as amount, timestamptz '2024-03-01 18:30Z' as paid_at,
                    9007199254740993 as id, null as note""");

        fixture.runExpectingSuccess("""
                parameters: {name: }
                steps:
                  - export: {file: rows.sql, to: out/rows.csv}
                  - export: {file: rows.sql, to: out/rows.json}
                  - export: {file: rows.sql, to: out/rows.xlsx}
                """, "name=" + SPECIAL_CHARACTERS);

        assertThat(Files.readAllLines(fixture.resolvePath("out/rows.csv")))
                .containsExactly(
                        "name,amount,paid_at,id,note",
                        "\"'" + SPECIAL_CHARACTERS.replace("\"", "\"\"")
                                + "\",-4.90,2024-03-01 18:30:00+00,9007199254740993,");
        assertThat(Files.readString(fixture.resolvePath("out/rows.json")))
                .contains(SPECIAL_CHARACTERS.replace("\"", "\\\""), "\"amount\":-4.90", "\"note\":null");
        try (var workbook = new XSSFWorkbook(Files.newInputStream(fixture.resolvePath("out/rows.xlsx")))) {
            var row = workbook.getSheetAt(0).getRow(1);
            assertThat(row.getCell(0).getStringCellValue()).isEqualTo(SPECIAL_CHARACTERS);
            assertThat(row.getCell(1).getNumericCellValue()).isEqualTo(-4.9);
            assertThat(row.getCell(2).getLocalDateTimeCellValue()).isEqualTo("2024-03-01T18:30");
            assertThat(row.getCell(3).getStringCellValue()).isEqualTo("9007199254740993");
        }
    }

    @Test
    void xlsxExportRejectsTextAboveTheCellLimit() throws IOException {
        String job = "steps: [{export: {sql: \"select 1 as id, repeat('x', %d) as title\", to: rows.xlsx}}]";
        fixture.runExpectingSuccess(job.formatted(32_767));

        assertThat(fixture.runExpectingFailure(job.formatted(32_768)))
                .hasMessageContaining("Row 2, column title has 32768 characters");
        try (var workbook = new XSSFWorkbook(Files.newInputStream(fixture.resolvePath("rows.xlsx")))) {
            assertThat(workbook.getSheetAt(0).getRow(1).getCell(1).getStringCellValue())
                    .hasSize(32_767);
        }
    }

    @Test
    void jsonExportRenamesDuplicateColumns() {
        fixture.runExpectingSuccess("steps: [{export: {sql: 'select 1 as id, 2 as id, 3 as id_2', to: rows.json}}]");

        assertThat(fixture.resolvePath("rows.json")).hasContent("[{\"id\":1,\"id_3\":2,\"id_2\":3}]");
    }

    @Test
    void failedExportKeepsExistingFile() {
        Path existingFile = fixture.writeFile("out/rows.csv", "yesterday");

        fixture.runExpectingFailure(
                "steps: [{export: {sql: 'select 1 / (20000 - n) from generate_series(1, 20000) as n', to: out/rows.csv}}]");

        assertThat(existingFile).hasContent("yesterday");
        assertThat(existingFile.getParent().toFile().list()).containsExactly("rows.csv");
    }

    @Test
    void exportQueryIsReadOnly() {
        assertThat(fixture.runExpectingFailure(
                        "steps: [{export: {sql: 'delete from dw.dim_customer returning *', to: rows.csv}}]"))
                .hasMessageContaining("read-only");
    }

    @Test
    void scriptIsAtomicAndDoesNotLeakSessionSettings() {
        fixture.executeSql("create table public.marker (n int)");

        fixture.runExpectingFailure("steps: [{sql: 'insert into public.marker values (1); select 1 / 0'}]");
        fixture.runExpectingSuccess("""
                steps:
                  - sql: set search_path = dw; set default_transaction_read_only = on; insert into public.marker values (2), (3)
                """);

        fixture.executeSql("insert into marker values (4)");

        assertThat(fixture.warehouseFixture.fetchRows("select n from marker")).containsExactly("2", "3", "4");
        assertThat(fixture.warehouseFixture.fetchRows("select rows_out from etl.step_run where error is null"))
                .containsExactly("2");
    }

    @Test
    void statementAfterAtomicFunctionIsRejectedWithWorkaround() {
        String function = "create function public.one() returns int begin atomic select 1; end";

        assertThat(fixture.runExpectingFailure("steps: [{sql: '" + function + "; select 2'}]"))
                .hasMessageContaining("Put the function last");
        assertThat(fixture.runExpectingFailure("steps: [{sql: 'selec 2'}]")).hasMessageContaining("syntax error");
        fixture.runExpectingSuccess("steps: [{sql: 'select 2; " + function + ";'}]");

        assertThat(fixture.warehouseFixture.fetchRows("select public.one()")).containsExactly("1");
    }

    @Test
    void appendRemedyNamesJobKey() {
        fixture.writeFile("more/customer.csv", "customer_id,store_id,address_id\n1,1,1\n");

        assertThat(fixture.runExpectingFailure("steps: [{load: export}, {load: more}]"))
                .hasMessageContaining("append: true");
        fixture.runExpectingSuccess("steps: [{load: {source: more, append: true}}]");
    }

    @Test
    void futureAsOfDayIsRejected() {
        assertThat(fixture.runExpectingFailure("steps: [{load: {source: export, as_of: 2924-03-01}}]"))
                .hasMessageContaining("more than a day in the future");
    }

    @Test
    void acceptRemedyWarnsThatJobKeyAppliesToEveryRun() {
        fixture.writeFile("checks/never.sql", "-- dimension: volume\n-- severity: block\n-- advice: None.\nselect 1");

        assertThat(fixture.runExpectingFailure("steps: [{load: export}]"))
                .hasMessageContaining("for every run with accept: [never]")
                .hasMessageNotContaining("append");
    }

    @Test
    void namedCheckFailsStepOnWarning() {
        fixture.writeFile("checks/few_rentals.sql", """
                -- Too few rentals.
                -- dimension: volume
                -- severity: warn
                -- threshold: 0
                -- advice: Open the shop.
                select count(*) from dw.fact_rental having count(*) < 10
                """);

        Failure failure = fixture.runExpectingFailure(
                "steps: [{id: load, load: export}, {id: all, check: }, {id: one, check: few_rentals}]");

        assertThat(fixture.fetchAttempts()).containsExactly("load", "all", "one failed");
        assertThat(failure).hasMessageContaining("Open the shop.");

        fixture.warehouseFixture.writeSettings("checks: {few_rentals: {severity: off}}");
        assertThat(fixture.runExpectingFailure("steps: [{check: few_rentals}]")).hasMessageContaining("Open the shop.");
    }

    @Test
    void waitEndsWhenNewFileIsStable() throws IOException {
        Files.setLastModifiedTime(fixture.writeFile("inbox/rental_old.csv", "old"), FileTime.fromMillis(0));
        String job = "steps: [{wait: {for: inbox/rental*.csv, newer_than: 1h, steady: 300ms, at_most: %s}}]";

        assertThat(fixture.runExpectingFailure(job.formatted("1ms")))
                .hasMessageContainingAll("No new file", "rental*.csv");

        fixture.progressListener = line -> CompletableFuture.runAsync(
                () -> fixture.writeFile("inbox/rental_new.csv", "new"),
                line.contains("Waiting") ? CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS) : _ -> {});
        fixture.runExpectingSuccess(job.formatted("1m"));
        assertThat(fixture.warehouseFixture.fetchRows(
                        "select rows_in, milliseconds >= 600 from etl.step_run where error is null"))
                .containsExactly("1 | true");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void programReceivesEachValueAsOneArgument() {
        fixture.writeFile("echo.sh", "#!/bin/sh\nprintf '%s|%s' \"$#\" \"$1\"")
                .toFile()
                .setExecutable(true);
        String text = SPECIAL_CHARACTERS.replace(" 张", "");

        JobResult result = fixture.runExpectingSuccess(
                "parameters: {name: }\nsteps: [{program: {command: [./echo.sh, '${name}'], set: output}}]",
                "name=" + text);

        assertThat(result.variables()).containsEntry("output", "1|" + text);
        assertThat(fixture.resolvePath("oops")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void programFailureReportsExitCodeAndStderr() {
        assertThat(fixture.runExpectingFailure("steps: [{program: [sh, -c, 'echo disk full >&2; exit 7']}]"))
                .hasMessageContainingAll("exit code 7", "disk full");
        assertThat(fixture.runExpectingFailure("steps: [{program: ./absent.sh}]"))
                .hasMessageContaining("could not start ./absent.sh");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void timeoutKillsProcessTree() {
        fixture.runExpectingFailure(
                "steps: [{program: [sh, -c, '(sleep 2; touch child) & sleep 2; touch parent'], timeout: 700ms}]");
        fixture.runExpectingSuccess("steps: [{program: [sleep, 2]}]");

        assertThat(fixture.resolvePath("child")).doesNotExist();
        assertThat(fixture.resolvePath("parent")).doesNotExist();
    }
}
