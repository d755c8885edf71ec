package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
    private static final String JOB = """
            parameters:
              directory:
            steps:
              - {id: load, load: "${directory}", retries: 2, on_failure: warn}
              - {id: totals, export: {sql: "select count(*) as rentals from dw.fact_rental", to: totals.csv}, on_success: end}
              - {id: warn, log: "Nothing loaded from ${directory}", on_success: fail}
            """;
    private static final String HEADER = "rental_id,rental_date,inventory_id,customer_id,staff_id,return_date\n";

    @TempDir
    Path directory;

    private CliRunner cli;
    private Path jobFile;
    private Path logFile;

    @BeforeEach
    void writeJob() throws IOException {
        cli = CliRunner.withNewWarehouse(directory.resolve("home"));
        jobFile = Files.writeString(directory.resolve("import.yaml"), JOB);
        logFile = cli.home().resolve("logs/dvdw.0.log");
        Files.createDirectories(directory.resolve("inbox"));
    }

    @Test
    void validDirectoryIsLoadedAndItsRowCountsAreRecorded() throws IOException {
        Files.writeString(directory.resolve("inbox/rental.csv"), HEADER + "1,2024-01-15,1,1,1,\n2,2024-01-16,2,1,1,\n");

        CliRunner.CommandResult result = cli.runCommand("run", jobFile, "-p", "directory=inbox");

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(result.err()).doesNotContain("Nothing loaded");
        assertThat(directory.resolve("totals.csv")).hasContent("rentals\n2\n");
        assertThat(cli.runSuccessfully("status", "jobs", "--format", "csv")).contains("1,import,succeeded,");
        assertThat(cli.runSuccessfully("status", "--run", 1, "--format", "csv"))
                .containsPattern("load,,1,succeeded,\\d+,2,2,0,1,");
        assertThat(cli.runSuccessfully("status", "steps", "--format", "csv"))
                .contains("extract rental,")
                .doesNotContain("\nload,");
        assertThat(cli.runSuccessfully("status")).contains("Steps of the last job", "totals");
    }

    @Test
    void missingDirectoryIsLoggedAndFailsTheJob() {
        CliRunner.CommandResult result = cli.runCommand("run", jobFile, "-p", "directory=nowhere");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("Nothing loaded from nowhere", "There is no file or directory");
        assertThat(directory.resolve("totals.csv")).doesNotExist();
        assertThat(logFile)
                .content()
                .contains("INFO run: import/warn: Nothing loaded from nowhere", "ERROR run: Step load:");
    }

    @Test
    void missingJarIsReported() throws IOException {
        String classPath = System.getProperty("java.class.path");
        Files.writeString(jobFile, "steps: [{archive: inbox}]");
        System.setProperty("java.class.path", classPath + File.pathSeparator + "my-steps.jar");
        try {
            assertThat(cli.runCommand("run", jobFile).err()).contains("names my-steps.jar, which does not exist");
        } finally {
            System.setProperty("java.class.path", classPath);
        }
    }

    @Test
    void refusedBatchKeepsItsExitCode() throws IOException {
        Files.writeString(directory.resolve("inbox/rental.csv"), HEADER + "1,someday,1,1,1,\n");

        assertThat(cli.runCommand("run", jobFile, "-p", "directory=inbox").exitCode())
                .isEqualTo(3);
    }

    @Test
    void missingParameterPreventsTheRun() {
        CliRunner.CommandResult result = cli.runCommand("run", jobFile);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("needs a value for the parameter directory");
        assertThat(cli.fetchCsvRows("select count(*) from etl.job_run")).containsExactly("0");
        assertThat(cli.home()).doesNotExist();
    }

    @Test
    void initWritesJobsThatAreFoundByName() {
        cli.runSuccessfully("init");

        cli.runSuccessfully("run", "deadline", "--validate");
        CliRunner.CommandResult result = cli.runCommand("run", "nightly", "-p", "patience=1ms");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("No new file");
        assertThat(cli.home().resolve("outbox").toFile().list()).hasSize(1);
    }

    @Test
    void initAddsJobsAndKeepsExistingSettings() throws IOException {
        Files.createDirectories(cli.home());
        Path settings = Files.writeString(cli.home().resolve("dvdw.yaml"), "timezone: UTC");
        assertThat(cli.runCommand("run", "nightly").err())
                .contains(cli.home().resolve("jobs/nightly.yaml").toString(), "`dvdw init`");

        cli.runSuccessfully("init");

        cli.runSuccessfully("run", "nightly", "--validate");
        assertThat(settings).hasContent("timezone: UTC");
    }

    @Test
    void validateReportsInvalidMailSettings() throws IOException {
        cli.runSuccessfully("init");
        cli.runSuccessfully("run", "nightly", "--validate");
        Files.writeString(cli.home().resolve("dvdw.yaml"), "mail: {host: localhost, from: me@example.org}");

        CliRunner.CommandResult result = cli.runCommand("run", "nightly", "--validate");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("mail.to is missing");
    }

    @Test
    void statusOfUnknownRunOrBatchIsAnError() {
        assertThat(cli.runCommand("status", "--run", 9).err()).contains("There is no run 9");
        assertThat(cli.runCommand("status", "--batch", 9).err()).contains("There is no batch 9");
    }

    @Test
    void logRespectsItsLevelAndRedactsPasswords() throws IOException {
        Files.createDirectories(cli.home());
        Files.writeString(cli.home().resolve("dvdw.yaml"), "logging: {level: warning}");
        Files.writeString(jobFile, "parameters: {url: }\nsteps: [{log: verbose}, {sql: 'select ${url}::int'}]");

        cli.runCommand("run", jobFile, "-p", "url=jdbc:postgresql://db/shop?password=hunter2");

        assertThat(logFile)
                .content()
                .contains("WARNING", "jdbc:postgresql://db/shop")
                .doesNotContain("verbose", "hunter2");
    }

    @Test
    void logRollsOverAndKeepsTheNewestFiles() throws IOException {
        Files.createDirectories(cli.home());
        Files.writeString(cli.home().resolve("dvdw.yaml"), "logging: {megabytes: 1, files: 2}");
        Files.writeString(
                jobFile,
                "parameters: {text: }\nsteps: [{log: '${text}', for_each: {days: {from: 2024-01-01, to: 2024-01-09}}}]");

        cli.runSuccessfully("run", jobFile, "-p", "text=" + "word ".repeat(80_000));

        assertThat(logFile.getParent().toFile().list()).containsExactlyInAnyOrder("dvdw.0.log", "dvdw.1.log");
        assertThat(logFile).content().contains("run 1 succeeded").doesNotContain("2024-01-01");
    }

    @Test
    void invalidLoggingLevelIsUsageError() throws IOException {
        Files.createDirectories(cli.home());
        Files.writeString(cli.home().resolve("dvdw.yaml"), "logging: {level: loud}");

        CliRunner.CommandResult result = cli.runCommand("status");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("logging.level must be one of off, error, warning, info, debug");
    }
}
