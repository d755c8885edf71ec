package dvdw.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.server.TestPostgres;
import dvdw.source.SourceFactory;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.SourceState;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Optional;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest {
    /** A legacy Java id. Every server rejects it, as one without tzdata's backward links rejects Asia/Calcutta. */
    private static final TimeZone REJECTED_ZONE = new SimpleTimeZone(19_800_000, "IST");

    private static TestCertificate certificate;
    private static String postgresUrl;

    private final TimeZone originalZone = TimeZone.getDefault();

    @BeforeAll
    static void createCertificateAndDatabase(@TempDir Path directory) throws Exception {
        certificate = TestCertificate.create(directory);
        postgresUrl = TestPostgres.createDatabase();
        try (var database = DSL.using(postgresUrl)) {
            database.execute("create table country as select 1 as country_id, 'India' as country");
        }
    }

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(originalZone);
    }

    @Test
    void jvmZoneIsNotSentToPostgres() {
        String warehouseUrl = TestPostgres.createDatabase();
        TimeZone.setDefault(REJECTED_ZONE);
        assertThatThrownBy(() -> DriverManager.getConnection(postgresUrl)).hasMessageContaining("\"IST\"");

        assertThat(read(postgresUrl).rows()).containsExactly("1|India");
        try (Warehouse warehouse = Warehouse.at(warehouseUrl)) {
            assertThat(warehouse.zone()).isEqualTo(SourceFixture.UTC);
        }
        assertThat(TimeZone.getDefault().getID()).isEqualTo("IST");
    }

    @Test
    void jvmZoneIsNotSentToTheEmbeddedServer(@TempDir Path homeDirectory) {
        TimeZone.setDefault(REJECTED_ZONE);

        try (Warehouse warehouse = Warehouse.in(new Home(homeDirectory))) {
            assertThat(warehouse.zone()).isEqualTo(SourceFixture.UTC);
        }
    }

    @Test
    void jvmZoneIsNotSentOverTls() throws IOException {
        TimeZone.setDefault(REJECTED_ZONE);
        try (var proxy = new TcpServer(LoginTest::terminateTls)) {
            String url = buildTlsUrl("127.0.0.1", proxy, certificate.pemFile());

            assertThat(read(url).rows()).containsExactly("1|India");
        }
    }

    @Test
    void serverCertificateIsStillVerified() throws IOException {
        try (var proxy = new TcpServer(LoginTest::terminateTls)) {
            assertThatThrownBy(() -> read(buildTlsUrl("localhost", proxy, certificate.pemFile())))
                    .hasMessageContaining("localhost could not be verified");
            Path missingFile = certificate.pemFile().resolveSibling("missing.pem");
            assertThatThrownBy(() -> read(buildTlsUrl("127.0.0.1", proxy, missingFile)))
                    .hasMessageContaining("missing.pem");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', true, RSA",
        "&sslMode=disable, true, RSA",
        "&sslmode=DISABLED, false, RSA",
        "&useSSL=false, true, RSA",
        "&sslMode=PREFERRED, false, RSA",
        "&sslMode=PREFERRED, true, TLS",
        "&sslMode=REQUIRED, true, TLS"
    })
    void mySql8ReceivesThePassword(String parameter, boolean offersTls, String expectedTransport) throws IOException {
        try (var server = startMySql8(offersTls)) {
            assertThatThrownBy(() -> read(buildMySqlUrl(server) + parameter))
                    .hasMessageContaining("received <p@ss&é> over " + expectedTransport);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "&sslMode=REQUIRED, false, ssl not enabled",
        "&sslMode=VERIFY_IDENTITY, true, certificate",
        "&allowPublicKeyRetrieval=false, false, RSA public key is not available"
    })
    void stricterMySqlOptionsAreNotWeakened(String parameter, boolean offersTls, String expectedError)
            throws IOException {
        try (var server = startMySql8(offersTls)) {
            assertThatThrownBy(() -> read(buildMySqlUrl(server) + parameter))
                    .hasMessageContaining(expectedError)
                    .hasMessageNotContaining("received <");
        }
    }

    private static TcpServer startMySql8(boolean offersTls) throws IOException {
        return new TcpServer(client ->
                new MySql8LoginMock(client).authenticate(offersTls ? Optional.of(certificate) : Optional.empty()));
    }

    private static String buildMySqlUrl(TcpServer server) {
        return "jdbc:mysql://127.0.0.1:" + server.getPort() + "/shop?user=me&password=p%40ss%26%C3%A9";
    }

    private static String buildTlsUrl(String host, TcpServer proxy, Path rootCertificate) {
        return postgresUrl.replaceFirst("//[^/]+", "//" + host + ":" + proxy.getPort())
                + "&sslmode=verify-full&gssEncMode=disable&sslrootcert=" + rootCertificate;
    }

    /** Accepts the SSLRequest, and relays the decrypted connection to the test server. */
    private static void terminateTls(Socket client) throws IOException {
        client.getInputStream().readNBytes(8);
        client.getOutputStream().write('S');
        Socket tls = certificate.startTls(client);
        URI target = URI.create(postgresUrl.substring("jdbc:".length()));
        try (var server = new Socket(target.getHost(), target.getPort())) {
            TcpServer.startThread(tls, _ -> server.getInputStream().transferTo(tls.getOutputStream()));
            tls.getInputStream().transferTo(server.getOutputStream());
        }
    }

    private static SourceFixture read(String url) {
        var settings = SourceSettings.ofLocation(url, SourceTables.ALL, SourceFixture.UTC);
        return SourceFixture.of(SourceFactory.open(settings, SourceState.NONE, Optional.empty()));
    }
}
