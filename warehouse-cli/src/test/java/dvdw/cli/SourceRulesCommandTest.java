package dvdw.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options and settings that refusals name work from the command line and from a job. */
class SourceRulesCommandTest {
    private static final String HEADER =
            "payment_id,customer_id,staff_id,rental_id,amount,payment_date,payment_type,note\n";

    @TempDir
    Path home;

    private Path writePayments(IntStream ids, String type) throws IOException {
        Path export = Files.createDirectories(home.resolve("export"));
        Files.writeString(
                export.resolve("payment.csv"),
                ids.mapToObj(id -> id + ",1,1,," + id + ".00,2024-03-01," + type + ",x\n")
                        .collect(joining("", HEADER, "")));
        return export;
    }

    @ParameterizedTest
    @CsvSource({"--snapshot, 11", "--no-snapshot, 12"})
    void snapshotOptionResolvesAMissingRowEitherWay(String option, String expectedCount) throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        cli.runSuccessfully("load", writePayments(IntStream.rangeClosed(1, 12), "rent"));
        Path export = writePayments(IntStream.rangeClosed(1, 12).filter(id -> id != 5), "rent");

        CliRunner.CommandResult refusal = cli.runCommand("load", export);
        assertThat(refusal.exitCode()).isEqualTo(3);
        assertThat(refusal.err()).contains(option);
        cli.runSuccessfully("load", export, option);

        assertThat(cli.fetchCsvRows("select count(*) from dw.fact_payment")).containsExactly(expectedCount);
    }

    @Test
    void jobThatNamesAPathUsesTheSettingsDeclaredForIt() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        writePayments(IntStream.of(4), "goodwill");
        Path job = Files.writeString(home.resolve("import.yaml"), "steps: [{id: load, load: export}]");
        assertThat(cli.runCommand("run", job).err()).contains("payment_types");

        Files.writeString(
                home.resolve("dvdw.yaml"),
                "sources: {shop: {location: export, values: {payment_type: {goodwill: refund}}}}");
        cli.runSuccessfully("run", job);

        assertThat(cli.fetchCsvRows("select revenue from dw.fact_payment")).containsExactly("-4.00");
    }

    @Test
    void previewListsUnusedColumns() throws IOException {
        assertThat(CliRunner.withNewWarehouse(home)
                        .runCommand("load", writePayments(IntStream.of(1), "rent"), "--preview")
                        .err())
                .contains("payment.csv: columns not used: note.");
    }
}
