package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HomeSafetyTest {
    @TempDir
    Path directory;

    @Test
    void readOnlyCommandsLeaveDatabaseWithoutWarehouseUnchanged() {
        var cli = new CliRunner(directory.resolve("home"), TestPostgres.createDatabase());
        Path simulation = directory.resolve("simulation");
        cli.runSuccessfully("simulate", "--out", simulation, "--rentals", 4, "--days", 1);

        for (List<?> command : List.of(
                List.of("audit", simulation),
                List.of("check"),
                List.of("status"),
                List.of("rejects"),
                List.of("query", "popularity"),
                List.of("sql", "select 1"),
                List.of("history", "customer", 1),
                List.of("explain", "dim_customer"),
                List.of("report"),
                List.of("serve"),
                List.of("backup", directory.resolve("backup.zip")))) {
            CliRunner.CommandResult result = cli.runCommand(command.toArray());
            assertThat(result.exitCode()).as("%s", command).isEqualTo(2);
            assertThat(result.err()).contains("There is no warehouse at", "Nothing was written");
        }

        try (var database = DSL.using(cli.databaseUrl())) {
            assertThat(database.fetch(
                            "select from pg_namespace where nspname in ('etl', 'dw', 'staging', 'analytics')"))
                    .isEmpty();
        }
        assertThat(directory.toFile().list()).containsExactly("simulation");
    }

    @Test
    @DisabledIfEnvironmentVariable(named = "DVDW_DB", matches = ".*")
    void readOnlyCommandCreatesNoEmbeddedServer() {
        var output = new StringWriter();

        int exitCode =
                Dvdw.run(new PrintWriter(output), new PrintWriter(output), "check", "--home", directory.toString());

        assertThat(exitCode).isEqualTo(2);
        assertThat(output.toString()).contains("There is no warehouse at " + directory);
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void readOnlyConnectionUsesStoredAnalyticsSettingsAndNamesTheDifference() throws IOException {
        CliRunner owner = CliRunner.withNewWarehouse(directory);
        owner.runSuccessfully("load", "../sample-data/day-1");
        Files.writeString(directory.resolve("dvdw.yaml"), "analytics: {dormant_days: 120}");
        String role = "reader_" + Long.toHexString(System.nanoTime());
        try (var database = DSL.using(owner.databaseUrl())) {
            database.execute("""
                    create role %1$s;
                    grant %1$s to current_user;
                    grant usage on schema etl, dw, analytics to %1$s;
                    grant select on all tables in schema etl, dw, analytics to %1$s
                    """.formatted(role));
        }

        for (String option : List.of("role=" + role, "default_transaction_read_only=on")) {
            var reader = new CliRunner(directory, owner.databaseUrl() + "&options=-c%20" + option);
            for (List<String> command : List.of(
                    List.of("query", "lifecycle"),
                    List.of("sql", "select 1"),
                    List.of("report", "--month", "2015-01"))) {
                CliRunner.CommandResult result = reader.runCommand(command.toArray());
                assertThat(result.exitCode()).as(result.err()).isZero();
                assertThat(result.err()).contains("dormant_days is 90", "may not change them");
            }
        }
    }

    @Test
    void readOnlyCommandStoresOnlyAnExplicitAnalyticsSection() throws IOException {
        CliRunner cli = CliRunner.withNewWarehouse(directory);
        Path settingsFile = Files.writeString(directory.resolve("dvdw.yaml"), "analytics: {dormant_days: 120}");
        String query = "select analytics.setting('dormant_days')";
        assertThat(cli.fetchCsvRows(query)).containsExactly("120");

        Files.writeString(settingsFile, "report: {language: zh}");
        assertThat(cli.runCommand("sql", query).err()).contains("dormant_days is 120", "analytics: {}");
        assertThat(cli.fetchCsvRows(query)).containsExactly("120");

        Files.writeString(settingsFile, "analytics: {}");
        assertThat(cli.fetchCsvRows(query)).containsExactly("90");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void outputsAreOwnerOnlyInWorldReadableHome() throws IOException {
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path job = Files.writeString(directory.resolve("export.yaml"), """
                steps:
                  - export: {sql: table dw.dim_customer, to: customers.csv}
                  - export: {sql: table dw.dim_store, to: stores.xlsx}
                """);
        CliRunner cli = CliRunner.withNewWarehouse(directory);

        cli.runSuccessfully("init");
        cli.runSuccessfully("load", "../sample-data/day-1");
        cli.runSuccessfully("report", "--contacts", "--month", "2015-01");
        cli.runSuccessfully("run", job);

        for (String file : List.of(
                "dvdw.yaml",
                "reports/report.html",
                "reports/report.xlsx",
                "customers.csv",
                "stores.xlsx",
                "logs/dvdw.0.log")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(file))))
                    .as(file)
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void killedLoadIsInterruptedWithNoDurationBeforeAndAfterCleanup() {
        CliRunner cli = CliRunner.withNewWarehouse(directory);
        try (var database = DSL.using(cli.databaseUrl())) {
            database.execute("insert into etl.batch (kind, started_at) values ('load', now() - interval '3 days')");
        }
        String expectedPattern = "\n1,load,interrupted,[^,]+,,";

        assertThat(cli.runSuccessfully("status", "--format", "csv")).containsPattern(expectedPattern);
        cli.runSuccessfully("rebuild");
        assertThat(cli.runSuccessfully("status", "--format", "csv")).containsPattern(expectedPattern);
    }
}
