package dvdw.load;

import static dvdw.load.SourceRowBuilder.customer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dvdw.extract.SourceTables;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.Driver;

/** A warehouse behind a real pgbouncer. */
class ConnectionPoolerTest extends WarehouseTestBase {
    private static final Path PGBOUNCER = Path.of("/usr/sbin/pgbouncer");
    private static final String LOCK_COUNT_QUERY = "select count(*) from pg_locks where locktype = 'advisory'"
            + " and database = (select oid from pg_database where datname = current_database())";

    private Process pooler;

    @AfterEach
    void stopPooler() throws InterruptedException {
        if (pooler != null) {
            pooler.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @CsvSource({"transaction, 0", "transaction, 1", "statement, 0"})
    void transactionAndStatementPoolModesAreRefused(String poolMode, int roundRobin) throws Exception {
        String url = startPooler(poolMode, roundRobin);

        assertThatThrownBy(() -> Warehouse.at(url))
                .hasMessageContainingAll("pooler in transaction or statement mode", "pool_mode = session");
        assertThat(fetchRows(LOCK_COUNT_QUERY)).containsExactly("0");
    }

    @Test
    void sessionModeLoadsAndReleasesTheLock() throws Exception {
        fixture.writeExport(List.of(customer(7)));
        var source =
                SourceSettings.ofLocation(fixture.getExportDirectory().toString(), SourceTables.ALL, ZoneOffset.UTC);

        try (Warehouse pooled = Warehouse.at(startPooler("session", 0))) {
            new Loader(pooled, RentalStar.MODEL, LoadSettings.DEFAULT, WarehouseFixture.CLOCK, LoadListener.SILENT)
                    .load(LoadRequest.of(List.of(source)));

            assertThat(fetchRows("select count(*) from dw.dim_customer where customer_id = 7"))
                    .containsExactly("1");
            assertThat(fetchRows(LOCK_COUNT_QUERY)).containsExactly("0");
        }
    }

    /** Returns the URL of the warehouse through the pooler. */
    private String startPooler(String poolMode, int roundRobin) throws IOException {
        assumeTrue(Files.isExecutable(PGBOUNCER), "pgbouncer is not installed");
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Properties server = Driver.parseURL(fixture.warehouse().url(), null);
        Path configFile = Files.writeString(fixture.home().directory().resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%s dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %s
                unix_socket_dir =
                auth_type = any
                ignore_startup_parameters = extra_float_digits
                pool_mode = %s
                server_round_robin = %s
                %s
                """.formatted(
                        server.get("PGHOST"),
                        server.get("PGPORT"),
                        server.get("PGDBNAME"),
                        server.get("user"),
                        server.get("password"),
                        port,
                        poolMode,
                        roundRobin,
                        // pgbouncer refuses to run as root.
                        "root".equals(System.getProperty("user.name")) ? "user = nobody" : ""));
        Path logFile = configFile.resolveSibling("pgbouncer.log");
        pooler = new ProcessBuilder(PGBOUNCER.toString(), configFile.toString())
                .redirectErrorStream(true)
                .redirectOutput(logFile.toFile())
                .start();
        await().pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(logFile).content().contains("process up"));
        return "jdbc:postgresql://127.0.0.1:" + port + "/pooled?user=any";
    }
}
