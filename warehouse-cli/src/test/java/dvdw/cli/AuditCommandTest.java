package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditCommandTest {
    @TempDir
    Path directory;

    @Test
    void auditReportsEveryModifiedRow() throws SQLException {
        var cli = CliRunner.withNewWarehouse(directory.resolve("home"));
        Path source = directory.resolve("chain");
        cli.runSuccessfully(
                "simulate", "--out", source, "--rentals", 2000, "--days", 90, "--fault", "dirty-rows,duplicate-rows");
        cli.runSuccessfully("load", source);
        cli.runSuccessfully("audit", source);

        try (var connection = DriverManager.getConnection(cli.databaseUrl())) {
            connection.createStatement().execute("""
                    update dw.fact_payment set revenue = revenue + 0.01 where payment_id = 12;
                    delete from dw.fact_rental where rental_id = 7;
                    update dw.fact_rental as rental set customer_key = later.customer_key
                    from dw.dim_customer as first inner join dw.dim_customer as later using (customer_id)
                    where first.customer_key = rental.customer_key and first.version = 1 and later.version = 2;
                    update dw.dim_copy set effective_date = effective_date + interval '1 second' where version = 2;
                    update dw.dim_film set title = 'Forged' where film_id = 3;
                    insert into dw.dim_staff (staff_id) values (999)""");
        }

        var result = cli.runCommand("audit", source);
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err())
                .contains("fact_payment: payment_id 12 has revenue ")
                .contains("has customer_version 2, expected 1")
                .contains("dim_film: film_id 3 has title Forged, expected ")
                .contains("dim_staff: staff_id 999, version 1 is unexpected")
                .containsPattern("dim_copy: .* has effective_date .*08:00:01, expected .*08:00:00")
                .containsPattern("monthly_totals: month 201501, store_id . has (rentals|revenue)");
    }

    @Test
    void databaseSourceIsAuditedAgainstTheStatesVisibleToEachLoad() {
        var cli = CliRunner.withNewWarehouse(directory);
        String source = TestPostgres.createDatabase();
        cli.runSuccessfully("simulate", "--out", source, "--rentals", 2000, "--days", 40);
        cli.runSuccessfully("load", source);
        cli.runSuccessfully("simulate", "--out", source, "--advance", 20);
        assertThat(cli.runCommand("audit", source).err()).contains("is missing", "run `dvdw load`");

        cli.runSuccessfully("simulate", "--out", source, "--advance", 20);
        cli.runSuccessfully("load", source);

        cli.runSuccessfully("audit", source);
    }

    @Test
    void textKeysOfTheFiveSystemsAreAuditedByTheirCodes() throws SQLException {
        var cli = CliRunner.withNewWarehouse(directory);
        cli.runSuccessfully("simulate", "--text-keys", "--rentals", 600, "--days", 20, "--fault", "long-transaction");
        cli.runSuccessfully("load");
        var faults = cli.runCommand("simulate", "--fault", "hard-deletes,clock-set-back,dirty-rows");
        assertThat(faults.err()).containsPattern("rentals \\[R-\\d{7}, ");
        cli.runSuccessfully("load");
        cli.runSuccessfully("audit");

        try (var connection = DriverManager.getConnection(cli.databaseUrl())) {
            connection.createStatement().execute("""
                    update dw.fact_payment set revenue = revenue + 0.01 where payment_code = 'P-0000012';
                    update dw.dim_copy set inventory_code = 'DVD59' where inventory_code = 'DVD000059'""");
        }

        assertThat(cli.runCommand("audit").err())
                .contains("fact_payment: payment_id P-0000012 has revenue ")
                .contains("dim_copy: inventory_id DVD000059, version 1 is missing");
    }

    @Test
    void emptyLocationIsNotTheWorkingDirectory() {
        var result = CliRunner.withNewWarehouse(directory).runCommand("simulate", "--out", "");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("location is empty");
    }

    @Test
    void auditWithoutSimulationIsUsageError() {
        var result = CliRunner.withNewWarehouse(directory).runCommand("audit");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("no simulation");
    }
}
