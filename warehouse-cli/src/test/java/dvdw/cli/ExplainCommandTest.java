package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.model.TargetTable;
import dvdw.star.RentalStar;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainCommandTest {
    private static final String RENTALS_QUERY = """
            select rental_id, rented_at, customer_id, city, version
            from dw.fact_rental inner join dw.dim_customer using (customer_key) order by rental_id
            """;

    private CliRunner cli;

    @BeforeEach
    void loadFirstDay(@TempDir Path home) {
        cli = CliRunner.withNewWarehouse(home);
        cli.runSuccessfully("load", "../sample-data/day-1");
    }

    @Test
    void listsExactlyTheStepsThatALoadRecords() {
        List<String> stepNames = cli.runSuccessfully("explain", "--format", "csv")
                .lines()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();

        assertThat(stepNames).containsExactlyInAnyOrderElementsOf(cli.fetchCsvRows("select step from etl.step_run"));
        assertThat(cli.runSuccessfully("explain", "stage", "film_actor"))
                .contains("insert into staging.film_actor", ":outlier_cutoff")
                .doesNotContain("{");
        assertThat(cli.runSuccessfully("explain", "check")).contains("version_gaps");
        assertThat(cli.runCommand("explain", "dim_nothing").exitCode()).isEqualTo(2);
    }

    @Test
    void printedSqlRebuildsTheStarSchema() throws SQLException {
        List<String> expectedRows = cli.fetchCsvRows(RENTALS_QUERY);
        executeSql("delete from dw.fact_rental; delete from dw.dim_customer where customer_key <> 0;");

        executeSql(explainTargetTables("--rebuild"));

        assertThat(cli.fetchCsvRows(RENTALS_QUERY)).isNotEmpty().isEqualTo(expectedRows);
    }

    @Test
    void printedSqlOfNextLoadTransformsItsStagedRows() throws SQLException {
        executeSql("""
                insert into staging.rental (
                    rental_id, inventory_id, customer_id, staff_id, rental_date,
                    etl_changed_at, etl_load_time, etl_line, etl_extract_id, etl_batch_id, etl_source_system
                )
                values (99, 1, 77, 1, '2015-01-02 10:00+00', now(), now(), 1, 1, 2, 'test');
                """ + explainTargetTables("--format=table"));

        assertThat(cli.fetchCsvRows(RENTALS_QUERY)).last().isEqualTo("99,2015-01-02 10:00:00+00,77,,1");
    }

    private String explainTargetTables(String option) {
        var sql = new StringBuilder();
        for (TargetTable targetTable : RentalStar.MODEL.listTargetTables()) {
            sql.append(cli.runSuccessfully("explain", targetTable.name(), option));
        }
        return sql.toString();
    }

    private void executeSql(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(cli.databaseUrl());
                var statement = connection.createStatement()) {
            statement.execute("begin; set local timezone = 'UTC'; " + sql + " commit");
        }
    }
}
