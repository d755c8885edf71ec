package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QualityCommandsTest {
    @TempDir
    Path home;

    @TempDir
    Path export;

    @Test
    void rejectsShowsARowUntilItIsCorrected() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        writePayments("2.99", "four");
        cli.runSuccessfully("load", export);

        assertThat(cli.runSuccessfully("rejects", "--format", "csv").lines().skip(1))
                .singleElement()
                .asString()
                .startsWith("1,payment,payment.csv,3,rejected,")
                .contains("is not a number", "amount=four");
        assertThat(cli.runSuccessfully("rejects", "film")).contains("No rows.");
        assertThat(cli.runCommand("rejects", "payments").exitCode()).isEqualTo(2);

        writePayments("2.99", "4.00");
        cli.runSuccessfully("load", export);

        assertThat(cli.runSuccessfully("rejects")).contains("No rows.");
        assertThat(cli.runSuccessfully("rejects", "--all")).contains("amount=four");
    }

    @Test
    void statusShowsAnOpenRejectAfterACleanLoadUntilItIsDismissed() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        writePayments("2.99", "four");
        Files.writeString(export.resolve("film.csv"), "film_id,title,length\n1,Alien,long\n");
        cli.runSuccessfully("load", export);
        Files.delete(export.resolve("payment.csv"));
        Files.writeString(export.resolve("film.csv"), "film_id,title,length\n2,Brazil,132\n");
        cli.runSuccessfully("load", export);

        assertThat(cli.runSuccessfully("status")).contains("Open rejects").containsPattern("payment +1 +0 +0\\s");
        CliRunner.CommandResult csvResult = cli.runCommand("status", "--format", "csv");
        assertThat(csvResult.out()).doesNotContain("Open rejects");
        assertThat(csvResult.err()).contains("payment 1 rejected, film 1 value_dropped");

        String errorId = cli.fetchCsvRows("select error_id from etl.error_log where table_name = 'payment'")
                .getFirst();
        assertThat(cli.runSuccessfully("rejects", "payment", "--format", "csv").lines())
                .satisfiesExactly(
                        header -> assertThat(header).endsWith(",id,dismissed_at"),
                        entry -> assertThat(entry).endsWith("," + errorId + ","));
        assertThat(cli.runCommand("rejects", "--dismiss").exitCode()).isEqualTo(2);
        assertThat(cli.runCommand("rejects", "--dismiss", errorId, "film").exitCode())
                .isEqualTo(2);
        assertThat(cli.runSuccessfully("rejects", "--dismiss", errorId)).contains("Dismissed 1 open entry.");
        assertThat(cli.runSuccessfully("rejects")).contains("length=long").doesNotContain("amount=four");
        assertThat(cli.runSuccessfully("rejects", "--dismiss", "film")).contains("Dismissed 1 open entry.");

        assertThat(cli.runSuccessfully("status")).doesNotContain("Open rejects");
        assertThat(cli.runCommand("status", "batches").err()).isEmpty();
        assertThat(cli.runSuccessfully("rejects", "--all", "--format", "csv")
                        .lines()
                        .skip(1))
                .hasSize(2)
                .allMatch(entry -> entry.matches(".*,\\d{4}-[^,]+"));
    }

    @Test
    void checkReadsTheWholeWarehouseAndFailsOnlyOnABlockingCheck() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        assertThat(cli.runSuccessfully("check")).contains("passed").doesNotContain("warned");
        writePayments("2.99", "0");
        cli.runSuccessfully("load", export);

        assertThat(cli.runSuccessfully("check", "--format", "csv").lines())
                .contains("amount_bounds,accuracy,warn,warned,1", "fact_totals,consistency,block,passed,0");
        assertThat(cli.runSuccessfully("check", "amount_bounds", "--format", "csv")
                        .lines())
                .containsExactly("payment_id,payment_type,amount", "2,rent,0.00");

        Files.writeString(home.resolve("dvdw.yaml"), "checks: {amount_bounds: {severity: block}}");
        CliRunner.CommandResult blockedResult = cli.runCommand("check");
        assertThat(blockedResult.exitCode()).isEqualTo(3);
        assertThat(blockedResult.err()).contains("Blocked (amount_bounds)", "payment_id=2");
    }

    @Test
    void statusOfRefusedBatchHasReadCountAndNoLoadedCount() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        writePayments("three", "four");
        cli.runCommand("load", export);
        Files.writeString(home.resolve("dvdw.yaml"), "checks: {amount_bounds: {severity: block}}");
        writePayments("2.99", "0");
        cli.runCommand("load", export);

        assertThat(cli.runSuccessfully("status", "--format", "csv"))
                .contains("read,loaded,unchanged,rejected,deleted")
                .containsPattern("\n1,load,refused,[^,]+,[^,]+,2,,,2,,")
                .containsPattern("\n2,load,refused,[^,]+,[^,]+,2,,,0,,");
    }

    private void writePayments(String firstAmount, String secondAmount) throws IOException {
        Files.writeString(
                export.resolve("payment.csv"),
                "payment_id,customer_id,staff_id,rental_id,payment_date,amount\n1,1,1,,2024-01-15," + firstAmount
                        + "\n2,1,1,,2024-01-15," + secondAmount + "\n");
    }
}
