package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dvdw.api.load.AsOf;
import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.SourceSelection;
import dvdw.cli.CliRunner.CommandResult;
import dvdw.job.JobRunner;
import dvdw.server.TestPostgres;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.postgresql.Driver;

/** The same load gives the same warehouse through the command line, a job and the Java API. */
class LoadParityTest {
    private static final String ACTORS_QUERY =
            "select actor_id, last_name, etl_source_system from staging.actor order by actor_id";
    private static final String BLOCKING_CHECK =
            "-- dimension: volume\n-- severity: block\n-- advice: None.\nselect 1 as always_fails";

    enum FrontEnd {
        CLI,
        JOB,
        SERVICE,
        JOB_RUNNER
    }

    @TempDir
    Path directory;

    private CliRunner cli;
    private Path export;

    @BeforeEach
    void createHome() throws IOException {
        cli = CliRunner.withNewWarehouse(Files.createDirectory(directory.resolve("home")));
        export = Files.createDirectory(directory.resolve("export"));
    }

    @ParameterizedTest
    @EnumSource
    void sourceNameAndLocationSelectTheDeclaredEncodingAndMapping(FrontEnd frontEnd) throws IOException {
        writeSettings("""
                sources:
                  pos: {location: ../export, encoding: GBK, tables: {actor: {from: cast, columns: {last_name: family}}}}
                  crm: {location: "${NOT_SET}", every: "${NOT_SET}", tables: {customer: {from: "${NOT_SET}"}}}
                """);
        // A directory next to the job file must not shadow the declared name.
        Files.writeString(
                Files.createDirectory(directory.resolve("pos")).resolve("actor.csv"),
                "actor_id,first_name,last_name\n9,Wrong,Directory\n");
        Charset gbk = Charset.forName("GBK");

        Files.writeString(export.resolve("cast.csv"), "actor_id,first_name,family\n1,龙,成\n", gbk);
        load(frontEnd, "pos");
        Files.writeString(export.resolve("cast.csv"), "actor_id,first_name,family\n1,龙,成\n2,俐,巩\n", gbk);
        load(frontEnd, export.toString());

        assertThat(cli.fetchCsvRows(ACTORS_QUERY)).containsExactly("1,成,pos", "2,巩,pos");
    }

    @ParameterizedTest
    @EnumSource
    void declaredLocationKeepsItsCredentials(FrontEnd frontEnd) throws IOException {
        String url = TestPostgres.createDatabase();
        try (var source = DSL.using(url)) {
            source.execute("""
                    create table actor (actor_id int primary key, first_name text, last_name text);
                    insert into actor values (1, 'Ada', 'Byron')""");
        }
        Properties connection = Objects.requireNonNull(Driver.parseURL(url, null));
        String location = url.substring(0, url.indexOf('?'));
        writeSettings("sources: {pos: {location: '%s', user: '%s', password: '%s', tables: actor}}"
                .formatted(location, connection.getProperty("user"), connection.getProperty("password")));

        load(frontEnd, location);

        assertThat(cli.fetchCsvRows(ACTORS_QUERY)).containsExactly("1,Byron,pos");
    }

    @ParameterizedTest
    @EnumSource(names = {"CLI", "JOB", "SERVICE"})
    void asOfDayMeansItsEndInTheBusinessTimeZone(FrontEnd frontEnd) throws IOException {
        writeSettings("timezone: Asia/Shanghai");
        Path customers = export.resolve("customer.csv");
        Files.writeString(customers, "customer_id,store_id,address_id\n1,1,1\n");
        loadAsOf(frontEnd, "2024-03-01");
        Files.writeString(customers, "customer_id,store_id,address_id\n1,2,1\n");
        loadAsOf(frontEnd, "2024-03-05");

        assertThat(cli.fetchCsvRows(
                        "select store_id, effective_date from dw.dim_customer where customer_id = 1 and version = 2"))
                .containsExactly("2,2024-03-06 00:00:00+08");
    }

    @Test
    void refusalNamesItsRemedyInTheSyntaxOfEachFrontEnd() throws IOException {
        Files.writeString(export.resolve("actor.csv"), "actor_id,first_name,last_name\n1,Ada,Byron\n");
        Files.writeString(Files.createDirectory(cli.home().resolve("checks")).resolve("never.sql"), BLOCKING_CHECK);

        CommandResult cliResult = cli.runCommand("load", export);
        CommandResult jobResult = cli.runCommand("run", writeJob("""
                steps:
                  - {id: load, load: export, on_failure: next}
                  - {log: "Handler: ${error}", on_success: fail}
                """));
        Failure failure = catchThrowableOfType(Failure.class, () -> load(FrontEnd.SERVICE, export.toString()));

        assertThat(cliResult.exitCode()).isEqualTo(3);
        assertThat(cliResult.err()).contains("Blocked (never)", "(--accept never)");
        assertThat(jobResult.exitCode()).isEqualTo(3);
        String jobHint =
                "once with `dvdw load SOURCE --accept never`, or for every run with accept: [never] in the step";
        assertThat(jobResult.err())
                .containsSubsequence("failed: ", jobHint, "Handler: ", jobHint, "Step load: ", jobHint);
        assertThat(cli.runSuccessfully("sql", "select error from etl.step_run where step = 'load'", "--format", "csv"))
                .contains(jobHint);
        assertThat(cli.runSuccessfully("sql", "select message from etl.batch order by batch_id", "--format", "csv"))
                .contains("(--accept never)", jobHint);
        assertThat(failure.kind()).isEqualTo(Failure.Kind.REFUSED);
        assertThat(failure.getMessage()).contains("Blocked (never)").doesNotContain("--accept");
        assertThat(failure.remedies()).singleElement().satisfies(remedy -> {
            assertThat(remedy.parameter()).isEqualTo(Parameter.ACCEPTED_CHECKS);
            assertThat(remedy.value()).contains("never");
        });
        assertThat(cli.fetchCsvRows(ACTORS_QUERY)).isEmpty();

        cli.runSuccessfully("load", export, "--accept", "never");
        cli.runSuccessfully("run", writeJob("steps: [{load: {source: export, accept: [never]}}]"));
        loadWithService(LoadParameters.of(SourceSelection.of(export.toString())).withAcceptedChecks(Set.of("never")));
        assertThat(cli.fetchCsvRows("select status from etl.batch order by batch_id"))
                .containsExactly("refused", "refused", "refused", "published", "published", "published");
    }

    @Test
    void runNamesTheCommandLineOptionOfAnErrorOutsideItsSteps() throws IOException {
        CommandResult result =
                new CliRunner(cli.home(), "not-a-url").runCommand("run", writeJob("steps: [{log: started}]"));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("(--db JDBC_URL)");
    }

    private void load(FrontEnd frontEnd, String source) throws IOException {
        switch (frontEnd) {
            case CLI -> cli.runSuccessfully("load", source);
            case JOB -> cli.runSuccessfully("run", writeJob("steps: [{load: '" + source + "'}]"));
            case SERVICE -> loadWithService(LoadParameters.of(SourceSelection.of(source)));
            case JOB_RUNNER -> {
                try (Warehouse warehouse = Warehouse.at(cli.databaseUrl())) {
                    JobRunner.of(warehouse, new Home(cli.home())).load(source);
                }
            }
        }
    }

    private void loadAsOf(FrontEnd frontEnd, String day) throws IOException {
        switch (frontEnd) {
            case CLI -> cli.runSuccessfully("load", export, "--as-of", day);
            case JOB -> cli.runSuccessfully("run", writeJob("steps: [{load: {source: export, as_of: " + day + "}}]"));
            case SERVICE ->
                loadWithService(
                        LoadParameters.of(SourceSelection.of(export.toString())).withAsOf(AsOf.parse(day)));
            case JOB_RUNNER -> throw new IllegalArgumentException("JobRunner.load has no as-of parameter");
        }
    }

    private void loadWithService(LoadParameters parameters) {
        try (Warehouse warehouse = Warehouse.at(cli.databaseUrl())) {
            new LoadService(SettingsFile.of(new Home(cli.home()), Map.of()), Clock.systemUTC())
                    .load(warehouse, parameters);
        }
    }

    private void writeSettings(String yaml) throws IOException {
        Files.writeString(cli.home().resolve("dvdw.yaml"), yaml);
    }

    private Path writeJob(String yaml) throws IOException {
        return Files.writeString(directory.resolve("job.yaml"), yaml);
    }
}
