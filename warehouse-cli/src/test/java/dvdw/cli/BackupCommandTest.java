package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.job.Job;
import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A backup restores a home that behaves as the original did, and contains none of its secrets. */
class BackupCommandTest {
    @TempDir
    Path directory;

    private CliRunner original;
    private CliRunner restored;
    private Path backup;

    @BeforeEach
    void loadOnePayment() throws IOException {
        original = CliRunner.withNewWarehouse(directory.resolve("original"));
        restored = CliRunner.withNewWarehouse(directory.resolve("restored"));
        backup = directory.resolve("backup.zip");
        original.runSuccessfully("load", writePayment(1, "2.99"));
    }

    @Test
    void restoredHomeBlocksWhatOriginalBlocksAndRunsItsJobs() throws IOException {
        original.runSuccessfully("init");
        writeFile("dvdw.yaml", "{checks: {large_payments: {threshold: 0}, amount_bounds: {severity: block}}}");
        writeFile("checks/large_payments.sql", """
                -- Payments over 5.
                -- dimension: accuracy
                -- severity: block
                -- advice: Verify the amount.
                select payment_id from dw.fact_payment where amount > 5
                """);
        writeFile("jobs/count.yaml", "steps: [{export: {file: sql/count.sql, to: count.csv}}, {check: }]");
        writeFile("jobs/sql/count.sql", "select count(*) from dw.fact_payment");
        assertThat(writeFile("jobs/notify.sh", "#!/bin/sh").toFile().setExecutable(true))
                .isTrue();

        original.runSuccessfully("backup", backup);
        restored.runSuccessfully("restore", backup);

        for (CliRunner cli : new CliRunner[] {original, restored}) {
            assertThat(cli.runCommand("load", writePayment(2, "7.99")).err()).contains("Blocked (large_payments)");
            assertThat(cli.runCommand("load", writePayment(2, "0")).err()).contains("Blocked (amount_bounds)");
        }
        restored.runSuccessfully("run", "count");
        restored.runSuccessfully("run", "nightly", "--validate");
        assertThat(Files.readAllLines(restored.home().resolve("jobs/count.csv")))
                .endsWith("1");
        assertThat(restored.home().resolve("jobs/notify.sh")).isExecutable();
    }

    @Test
    void secretsBecomeEnvironmentVariables() throws IOException {
        writeFile("dvdw.yaml", """
                sources:
                  pos:
                    location: jdbc:postgresql://127.0.0.1:1/shop?user=me&password=SECRET1&currentSchema=north
                    # password: SECRET2
                    tables: {rental: , payment: }
                  crm: {location: "https://me:SECRET3@crm.example/api?key=SECRET4", user: &shared SECRET5, token: *shared}
                  drop: {location: "sftp://me:SECRET10@files.example/out", sftp: {private_key: key, passphrase: SECRET11}}
                mail: {host: mail.example, password: "${MAIL_PASSWORD}"}
                """);
        writeFile("jobs/alert.yaml", """
                parameters: {hook: "https://chat.example/SECRET6"}
                steps:
                  - webhook: https://chat.example/SECRET7
                  - webhook: {url: "${hook}", headers: {Authorization: Bearer SECRET8}}
                """);
        writeFile("jobs/.env", "KEY=SECRET9");

        original.runSuccessfully("backup", backup);
        String messages = restored.runCommand("restore", backup).err();

        try (var zip = new ZipInputStream(Files.newInputStream(backup))) {
            while (zip.getNextEntry() != null) {
                assertThat(new String(zip.readAllBytes(), StandardCharsets.UTF_8))
                        .doesNotContain("SECRET");
            }
        }
        assertThat(messages)
                .contains("DVDW_SOURCES_POS_LOCATION_PASSWORD", "DVDW_SOURCES_CRM_TOKEN", "ALERT_PARAMETERS_HOOK");
        Setting settings =
                SettingsFile.of(new Home(restored.home()), Map.of("DVDW_SOURCES_POS_LOCATION_PASSWORD", "new"));
        Setting source = settings.get("sources").get("pos");
        assertThat(source.get("location").text())
                .contains("jdbc:postgresql://127.0.0.1:1/shop?user=me&password=new&currentSchema=north");
        assertThat(source.get("tables").entries()).containsOnlyKeys("rental", "payment");
        assertThat(source.get("tables").get("rental").isPresent()).isFalse();
        assertThat(settings.get("mail").get("password").getRawText()).contains("${MAIL_PASSWORD}");
        String url = "https://chat.example/new";
        assertThat(Job.read(
                        restored.home().resolve("jobs/alert.yaml"),
                        Map.of(),
                        Map.of(
                                "ALERT_PARAMETERS_HOOK",
                                url,
                                "ALERT_STEPS_1_WEBHOOK",
                                url,
                                "ALERT_STEPS_2_WEBHOOK_HEADERS_AUTHORIZATION",
                                "Bearer new")))
                .isNotNull();
    }

    @Test
    void malformedCheckAndJobDoNotBlockBackup() throws IOException {
        writeFile("checks/broken.sql", "not a check");
        writeFile("jobs/broken.yaml", "steps: [");

        CliRunner.CommandResult result = original.runCommand("backup", backup);

        assertThat(result.exitCode()).isZero();
        assertThat(result.err()).contains("omits jobs/broken.yaml");
        assertThat(restored.runCommand("restore", backup).err()).contains("omits jobs/broken.yaml", "Restored");
        assertThat(restored.home().resolve("checks/broken.sql")).hasContent("not a check");
    }

    @Test
    void restoreKeepsOriginalSettingsAndRefusesDifferentOnes() throws IOException {
        String settings = "mail: {host: mail.example, password: SECRET} # A comment.";
        Path settingsFile = writeFile("dvdw.yaml", settings);
        original.runSuccessfully("backup", backup);
        var otherServer = new CliRunner(original.home(), restored.databaseUrl());

        writeFile("dvdw.yaml", "timezone: UTC");
        assertThat(otherServer.runCommand("restore", backup).err())
                .contains(settingsFile + " differs from the backup's");

        writeFile("dvdw.yaml", settings);
        otherServer.runSuccessfully("restore", backup);
        assertThat(settingsFile).hasContent(settings);
    }

    @Test
    void backupThatListsFileOutsideHomeIsRefused() throws IOException {
        original.runSuccessfully("backup", backup);
        try (var zip = FileSystems.newFileSystem(backup)) {
            Path manifest = zip.getPath("dvdw-backup.properties");
            Files.writeString(manifest, Files.readString(manifest) + "home_files=jobs/../../outside\n");
        }

        assertThat(restored.runCommand("restore", backup).err()).contains("jobs/../../outside, which is no settings");
    }

    @Test
    void restoreNamesOpenReaderAndTimesOut() throws Exception {
        writeFile("dvdw.yaml", "timezone: UTC");
        original.runSuccessfully("backup", backup);
        var withTimeout = new CliRunner(restored.home(), restored.databaseUrl() + "&options=-c%20lock_timeout=50ms");

        try (Connection reader = DriverManager.getConnection(restored.databaseUrl() + "&ApplicationName=dashboard")) {
            reader.setAutoCommit(false);
            reader.createStatement().execute("select from dw.fact_payment");
            CliRunner.CommandResult result = withTimeout.runCommand("restore", backup);

            assertThat(result.exitCode()).isEqualTo(1);
            assertThat(result.err()).contains("Waiting up to 50ms for other sessions", "dashboard", "Timed out");
            assertThat(restored.home().resolve("dvdw.yaml")).doesNotExist();
        }
        restored.runSuccessfully("restore", backup);
    }

    private Path writeFile(String path, String text) throws IOException {
        Path file = original.home().resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Path writePayment(int paymentId, String amount) throws IOException {
        Path export = Files.createDirectories(directory.resolve("export"));
        Files.writeString(
                export.resolve("payment.csv"),
                "payment_id,customer_id,staff_id,rental_id,payment_date,amount\n%s,1,1,,2024-01-1%s,%s\n"
                        .formatted(paymentId, paymentId, amount));
        return export;
    }
}
