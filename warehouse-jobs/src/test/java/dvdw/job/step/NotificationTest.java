package dvdw.job.step;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.sun.net.httpserver.HttpServer;
import dvdw.job.JobFixture;
import dvdw.job.JobTemplates;
import dvdw.warehouse.Failure;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Mail and webhooks, against real servers on this machine. */
@Timeout(120)
class NotificationTest {
    private static final String MAIL_SETTINGS = """
            mail:
              {host: 127.0.0.1, port: %d, security: %s, user: dvdw, password: "${MAIL_PASSWORD}",
               from: dvdw@example.org, to: owner@example.org}
            """;

    private final JobFixture fixture = new JobFixture();
    private final GreenMail smtpServer =
            new GreenMail(ServerSetupTest.SMTP.dynamicPort().setStartTlsEnabled(false));
    private final Queue<Integer> responseStatuses = new ArrayDeque<>();
    private final List<String> receivedRequests = new CopyOnWriteArrayList<>();
    private HttpServer webhookServer;

    @BeforeEach
    void startServers() throws IOException {
        smtpServer.start();
        smtpServer.setUser("dvdw@example.org", "dvdw", "right-password");
        fixture.warehouseFixture.writeSettings(
                MAIL_SETTINGS.formatted(smtpServer.getSmtp().getPort(), "none"));
        fixture.environment.put("MAIL_PASSWORD", "right-password");

        webhookServer = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        webhookServer.createContext("/", exchange -> {
            receivedRequests.add(exchange.getRequestHeaders().getFirst("X-Key") + " "
                    + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.sendResponseHeaders(responseStatuses.remove(), -1);
            exchange.close();
        });
        webhookServer.start();
        fixture.environment.put(
                "HOOK", "http://127.0.0.1:" + webhookServer.getAddress().getPort() + "/secret-path");
    }

    @AfterEach
    void stopServers() {
        webhookServer.stop(0);
        smtpServer.stop();
        fixture.close();
    }

    @Test
    void nightlyJobMailsReportAndSuppressesDeadlineAlert() throws Exception {
        JobTemplates.writeTo(fixture.warehouseFixture.home());
        Path nightly = fixture.writeFile(
                "jobs/nightly.yaml",
                Files.readString(fixture.resolvePath("jobs/nightly.yaml")).replace("steady: 10s", "steady: 1ms"));
        Path deadline = fixture.resolvePath("jobs/deadline.yaml");

        assertThat(fixture.run(nightly, "patience=1ms").succeeded()).isFalse();
        assertThat(fixture.run(deadline).succeeded()).isFalse();
        assertThat(fixture.run(nightly, "inbox=../export").failure()).isEmpty();
        assertThat(fixture.run(deadline).failure()).isEmpty();

        MimeMessage[] received = smtpServer.getReceivedMessages();
        assertThat(received).hasSize(3);
        assertThat(received[0].getSubject()).isEqualTo("The nightly job failed at its step wait");
        assertThat(received[1].getSubject()).isEqualTo("The nightly job has not finished");
        assertThat(received[2].getSubject()).startsWith("Loaded 3 rows on ");
        Multipart parts = (Multipart) received[2].getContent();
        assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("report.html");
        assertThat(parts.getBodyPart(2).getInputStream())
                .hasBinaryContent(Files.readAllBytes(fixture.resolvePath("reports/report.xlsx")));

        fixture.run(nightly, "patience=1ms");
        assertThat(fixture.run(deadline).succeeded())
                .as("an earlier success hides no failure")
                .isFalse();
    }

    @Test
    void lineBreakInSubjectAddsNoHeader() throws Exception {
        fixture.runExpectingSuccess(
                "parameters: {title: }\nsteps: [{mail: {to: 李 <li@example.org>, subject: '${title}', body: 你好}}]",
                "title=报告\r\nBcc: spy@example.org");

        assertThat(smtpServer.getReceivedMessages()).hasSize(1);
        MimeMessage message = smtpServer.getReceivedMessages()[0];
        assertThat(message.getSubject()).isEqualTo("报告 Bcc: spy@example.org");
        assertThat(message.getContent()).asString().startsWith("你好");
    }

    @Test
    void authenticationFailureIsNotRetriedAndKeepsLoad() {
        fixture.environment.put("MAIL_PASSWORD", "wrong-password");

        Failure failure = fixture.runExpectingFailure(
                "steps: [{id: load, load: export}, {id: mail, mail: {subject: Loaded}, retries: 2}]");

        assertThat(failure)
                .hasMessageContaining("password that the server refused")
                .hasMessageNotContaining("wrong-password");
        assertThat(fixture.fetchAttempts()).containsExactly("load", "mail failed");
        assertThat(fixture.warehouseFixture.fetchRows("select count(*) from dw.fact_rental"))
                .containsExactly("2");
    }

    @Test
    void passwordIsNotSentWithoutTls() {
        fixture.warehouseFixture.writeSettings(
                MAIL_SETTINGS.formatted(smtpServer.getSmtp().getPort(), "none").replace("security: none,", ""));

        assertThat(fixture.runExpectingFailure("steps: [{mail: {subject: Hello}}]"))
                .hasMessageContaining("STARTTLS");
        assertThat(smtpServer.getReceivedMessages()).isEmpty();
    }

    @Test
    void untrustedCertificateIsNotRetried() {
        var selfSigned = new GreenMail(ServerSetupTest.SMTP.dynamicPort().setStartTlsEnabled(true));
        selfSigned.start();
        try {
            fixture.warehouseFixture.writeSettings(
                    MAIL_SETTINGS.formatted(selfSigned.getSmtp().getPort(), "starttls"));

            assertThat(fixture.runExpectingFailure("steps: [{id: mail, mail: {subject: Hello}, retries: 2}]")
                            .getMessage())
                    .containsOnlyOnce("unable to find valid certification path");
            assertThat(fixture.fetchAttempts()).containsExactly("mail failed");
            assertThat(selfSigned.getReceivedMessages()).isEmpty();
        } finally {
            selfSigned.stop();
        }
    }

    @Test
    void messageIsSavedToOutboxWithoutMailSettings() throws IOException {
        fixture.warehouseFixture.writeSettings("");

        fixture.runExpectingSuccess("steps: [{id: mail, mail: {subject: Hello}}]");

        assertThat(fixture.progressLines).anyMatch(line -> line.startsWith("job/mail: Not sent"));
        assertThat(fixture.resolvePath("outbox").toFile().listFiles()[0])
                .content()
                .contains("Subject: Hello");
    }

    @Test
    void webhookIsRetriedOnTransientStatus() {
        responseStatuses.addAll(List.of(503, 429, 204));

        fixture.runExpectingSuccess("""
                parameters: {title: }
                steps:
                  - webhook: {url: "${HOOK}", headers: {X-Key: k}, json: {text: "${title}", tags: [a]}}
                    retries: 3
                    retry_delay: 1ms
                """, "title=\"Alien\"\n");

        assertThat(receivedRequests).hasSize(3).containsOnly("k {\"text\":\"\\\"Alien\\\"\\n\",\"tags\":[\"a\"]}");
    }

    @Test
    void permanentWebhookErrorIsNotRetriedAndOmitsUrlPath() {
        responseStatuses.add(404);

        Failure failure = fixture.runExpectingFailure("steps: [{webhook: '${HOOK}', retries: 3}]");

        assertThat(receivedRequests).singleElement().asString().contains("\"job\":\"job\"");
        assertThat(failure).hasMessageContaining("status 404").hasMessageNotContaining("secret-path");
    }
}
