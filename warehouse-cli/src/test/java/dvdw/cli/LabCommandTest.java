package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabCommandTest {
    private static final String AS_OF_JOIN = """
            select rental_id, coalesce(customer_key, 0)
            from lab.new_rental as rental
            left join lab.dim_customer as customer on customer.customer_id = rental.customer_id
                and rented_at %s
            """;

    @TempDir
    private Path directory;

    @Test
    void labIsStartedCheckedAndGradedWithoutChangingTheWarehouse() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(directory.resolve("home"));
        Path answerFile =
                Files.createDirectories(directory.resolve("class/ada")).resolve("as-of-join.sql");

        assertThat(cli.runSuccessfully("lab", "list")).contains("5  as-of-join");
        assertThat(cli.runCommand("lab", "sql", "5", "select 1").err()).contains("dvdw lab start as-of-join");
        CliRunner.CommandResult startResult = cli.runCommand("lab", "start", "5", "--student", "Ada");
        assertThat(startResult.out()).startsWith("# The as-of join");
        assertThat(startResult.err())
                .contains("dvdw lab check as-of-join --home " + directory.resolve("home") + " answer.sql");
        assertThat(cli.runSuccessfully("lab", "sql", "5", "select count(*) > 4000 from lab.new_rental"))
                .contains("true");

        Files.writeString(answerFile, AS_OF_JOIN.formatted("between effective_date and expiry_date"));
        assertThat(cli.runCommand("lab", "sql", "5", "answer.sql").err()).contains("write --file answer.sql");
        CliRunner.CommandResult failedCheck = cli.runCommand("lab", "check", "as-of-join", answerFile);
        assertThat(failedCheck.exitCode()).isEqualTo(1);
        assertThat(failedCheck.out()).startsWith("Extra rows (5 of ");
        assertThat(failedCheck.err()).contains("A closed interval");

        Files.writeString(answerFile, AS_OF_JOIN.formatted(">= effective_date and rented_at < expiry_date"));
        String seed = startResult.err().replaceAll("(?s).*seed (\\d+).*", "$1");
        assertThat(cli.runSuccessfully("lab", "mark", directory.resolve("class"))
                        .lines())
                .containsExactly("student,lab,seed,passed,remark", "ada,as-of-join," + seed + ",true,");

        assertThat(cli.fetchCsvRows("select count(*) from etl.batch")).containsExactly("0");
    }
}
