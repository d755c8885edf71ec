package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The output streams and exit codes of {@code load}, {@code history} and {@code sql}. */
class LoadCommandTest {
    private CliRunner cli;
    private Path export;

    @BeforeEach
    void writeExport(@TempDir Path directory) throws IOException {
        cli = CliRunner.withNewWarehouse(directory.resolve("home"));
        export = Files.createDirectory(directory.resolve("export"));
        Files.writeString(export.resolve("customer.csv"), """
                customer_id,store_id,address_id,last_name,last_update
                7,1,1,=1+1,2024-01-01
                7,2,1,=1+1,2024-02-01 09:30
                """);
        Files.writeString(export.resolve("payment.csv"), """
                payment_id,customer_id,staff_id,rental_id,amount,payment_date
                1,7,1,,2.90,2024-01-10
                """);
    }

    private void assertFailsWithoutStackTrace(
            CliRunner.CommandResult result, int expectedExitCode, String... expectedTexts) {
        assertThat(result.exitCode()).isEqualTo(expectedExitCode);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(expectedTexts).doesNotContain("Exception", "\tat ", "hunter2");
        assertThat(cli.fetchCsvRows("select count(*) from staging.customer")).containsExactly("0");
    }

    @Test
    void printsRowCountsOfEachTable() {
        assertThat(cli.runSuccessfully("load", export, "--format", "csv").lines())
                .containsExactly(
                        "table,read,loaded,unchanged,rejected,deleted", "customer,2,2,0,0,0", "payment,1,1,0,0,0");
        assertThat(cli.runSuccessfully("load", export, "--format", "csv")).contains("customer,2,0,2,0,0");
        assertThat(cli.runSuccessfully("status")).contains("published", "Watermarks");
    }

    @Test
    void missingDirectoryIsUsageError() {
        assertFailsWithoutStackTrace(cli.runCommand("load", export.resolve("nowhere")), 2, "nowhere");
    }

    @Test
    void futureAsOfIsUsageError() {
        assertFailsWithoutStackTrace(cli.runCommand("load", export, "--as-of", "2924-03-01"), 2, "--as-of", "future");
    }

    @Test
    void unreachableDatabaseFailsWithoutLeakingThePassword() throws IOException {
        String location;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            location = "jdbc:postgresql://127.0.0.1:" + socket.getLocalPort() + "/shop";
        }

        assertFailsWithoutStackTrace(
                cli.runCommand("load", location + "?password=hunter2"), 1, location, "could not be reached");
        assertThat(cli.fetchCsvRows("select batch::text from etl.batch")).noneMatch(row -> row.contains("hunter2"));
    }

    @Test
    void missingRequiredColumnRefusesTheBatch() throws IOException {
        Path payments = export.resolve("payment.csv");
        Files.writeString(payments, Files.readString(payments).replace("amount", "sum"));

        assertFailsWithoutStackTrace(cli.runCommand("load", export), 3, "payment.csv", "amount");
    }

    @Test
    void historyShowsChangedAttributes() {
        cli.runSuccessfully("load", export);

        assertThat(cli.runSuccessfully("history", "customer", 7).lines())
                .last()
                .asString()
                .contains("2024-02-01 09:30:00+00", "9999-12-31", "store_id: 1 -> 2");
        assertThat(cli.runCommand("history", "staff", 99).exitCode()).isEqualTo(2);
    }

    @Test
    void jsonIsExactAndCsvEscapesFormulas() {
        cli.runSuccessfully("load", export);
        String query =
                "select last_name, -amount as amount, email from dw.fact_payment join dw.dim_customer using (customer_key)";

        assertThat(cli.runSuccessfully("sql", query, "--format", "json"))
                .isEqualToIgnoringNewLines("[{\"last_name\":\"=1+1\",\"amount\":-2.90,\"email\":null}]");
        assertThat(cli.fetchCsvRows(query)).containsExactly("'=1+1,-2.90,");
    }

    @Test
    void sqlRejectsWrites() {
        cli.runSuccessfully("load", export);

        for (String statement : new String[] {
            "delete from dw.fact_payment",
            "commit; delete from dw.fact_payment",
            "with deleted as (delete from dw.fact_payment returning *) select * from deleted",
            "do $$ begin commit; delete from dw.fact_payment; end $$"
        }) {
            assertThat(cli.runCommand("sql", statement).exitCode())
                    .as(statement)
                    .isNotZero();
        }
        assertThat(cli.fetchCsvRows("select count(*) from dw.fact_payment;")).containsExactly("1");
    }
}
