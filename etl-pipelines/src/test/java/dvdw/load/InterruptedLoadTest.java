package dvdw.load;

import static dvdw.load.SourceRowBuilder.copy;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import dvdw.warehouse.OpenOptions;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After any interruption, readers still see the previous batch, and the next load completes the work. */
class InterruptedLoadTest extends WarehouseTestBase {
    /** A pseudo step that starts when COPY has received part of a table. */
    private static final String MID_COPY = "mid-copy";

    private static final String STATUS_QUERY = "select batch_run_status.status, finished_at is not null"
            + " from etl.batch inner join etl.batch_run_status using (batch_id) order by batch_id";

    private static final List<List<SourceRowBuilder>> DAYS = List.of(
            List.of(
                    customer(7).updatedAt("2024-01-01"),
                    copy(1).updatedAt("2024-01-01"),
                    rental(1, "2024-01-10").withCustomer(7)),
            List.of(
                    customer(7).withStore(2).updatedAt("2024-01-05"),
                    copy(1).withStore(2).updatedAt("2024-01-05"),
                    rental(2, "2024-01-11").withCustomer(7),
                    payment(1, "2024-01-11", "2.99").with("rental_id", 2)));

    private static final List<List<String>> EXPECTED_DUMPS = new ArrayList<>();

    @BeforeAll
    static void loadWithoutInterruption() {
        try (var reference = new WarehouseFixture()) {
            EXPECTED_DUMPS.add(WarehouseDump.dumpWithoutKeys(reference));
            for (List<SourceRowBuilder> day : DAYS) {
                reference.load(day);
                EXPECTED_DUMPS.add(WarehouseDump.dumpWithoutKeys(reference));
            }
        }
    }

    @ParameterizedTest(name = "day {0}, at {1}")
    @CsvSource({
        "0, extract customer", "0, fact_payment", "1, open sources", "1, extract rental", "1, stage payment",
        "1, dim_copy", "1, fact_payment", "1, check", "1, watermarks", "1, publish"
    })
    void killedProcessLeavesThePreviousBatchPublished(int day, String step) throws Exception {
        DAYS.subList(0, day).forEach(fixture::load);
        List<String> watermarks = fetchRows("select watermark::text from etl.watermark order by 1");
        fixture.writeExport(DAYS.get(day));

        Process load = startLoadBlockedAt(step);
        assertThat(WarehouseDump.dumpWithoutKeys(fixture)).as("while it runs").isEqualTo(EXPECTED_DUMPS.get(day));
        assertThat(fetchRows(STATUS_QUERY)).endsWith("running | false");
        load.destroyForcibly().waitFor();
        assertThat(WarehouseDump.dumpWithoutKeys(fixture)).isEqualTo(EXPECTED_DUMPS.get(day));
        assertThat(fetchRows("select watermark::text from etl.watermark order by 1"))
                .isEqualTo(watermarks);

        fixture.loadSources(request -> request);
        assertThat(WarehouseDump.dumpWithoutKeys(fixture)).isEqualTo(EXPECTED_DUMPS.get(day + 1));
        assertThat(fetchRows("select status from etl.batch order by batch_id")).endsWith("failed", "published");
        assertThat(fetchRows(STATUS_QUERY)).endsWith("interrupted | false", "published | true");
        assertThat(fetchRows("select index_name from etl.deferred_index")).isEmpty();
    }

    @Test
    void processKilledDuringCopyDuplicatesNoRows() throws Exception {
        List<SourceRowBuilder> payments = new ArrayList<>();
        for (int id = 1; id <= 10_500; id++) {
            payments.add(payment(id, "2024-01-10", id % 2 + ".50"));
        }
        fixture.writeExport(payments);

        startLoadBlockedAt(MID_COPY).destroyForcibly().waitFor();
        fixture.loadSources(request -> request);

        assertThat(fetchRows("select count(*), sum(amount) from staging.payment"))
                .containsExactly("10500 | 10500.00");
    }

    @Test
    void lostConnectionFailsTheLoadWithAMessage() {
        fixture.load(DAYS.get(0));
        fixture.writeExport(DAYS.get(1));

        assertThatThrownBy(() -> loadWithActionAt(
                        "fact_payment",
                        () -> fixture.warehouse()
                                .dslContext()
                                .fetch("select pg_terminate_backend(pid) from pg_stat_activity"
                                        + " where datname = current_database() and state = 'idle in transaction'")))
                .hasMessageContaining("Readers still see the previous batch");
        assertThat(WarehouseDump.dumpWithoutKeys(fixture)).isEqualTo(EXPECTED_DUMPS.get(1));

        fixture.loadSources(request -> request);
        assertThat(WarehouseDump.dumpWithoutKeys(fixture)).isEqualTo(EXPECTED_DUMPS.get(2));
    }

    @Test
    void secondLoadWaitsForTheFirst() {
        fixture.writeExport(DAYS.getFirst());
        var isWaiting = new CompletableFuture<Boolean>();
        var second = new ArrayList<CompletableFuture<LoadResult>>();

        loadWithActionAt("check", () -> {
            second.add(CompletableFuture.supplyAsync(
                    () -> load(fixture.warehouse(), fixture.getExportDirectory(), new LoadListener() {
                        @Override
                        public void onLockWait() {
                            isWaiting.complete(true);
                        }
                    })));
            CompletableFuture.anyOf(isWaiting, second.getFirst()).join();
        });

        assertThat(isWaiting).isCompleted();
        assertThat(getRowCounts(second.getFirst().join(), "rental")).containsExactly(1L, 0L, 1L, 0L, 0L);
    }

    @Test
    void secondLoadReportsItsWaitAndTimesOut() {
        fixture.writeExport(DAYS.getFirst());
        List<String> messages = new ArrayList<>();
        String url = fixture.warehouse().url() + "&options=-c%20lock_timeout=50ms";

        try (Warehouse second = Warehouse.at(url, new OpenOptions(false, messages::add))) {
            loadWithActionAt(
                    "check",
                    () -> assertThatThrownBy(() -> load(second, fixture.getExportDirectory(), LoadListener.SILENT))
                            .hasMessageContaining("Timed out after 50ms waiting for another load"));
        }

        assertThat(messages)
                .containsExactly("Waiting up to 50ms for another load, backup, restore or upgrade to finish.");
    }

    @Test
    void loadFailsPromptlyWhenEmbeddedServerIsKilled() throws IOException {
        fixture.writeExport(DAYS.getFirst());
        try (Warehouse embedded = Warehouse.in(fixture.home())) {
            Path pidFile = fixture.home().serverDirectory().resolve("data/postmaster.pid");
            ProcessHandle server = ProcessHandle.of(
                            Long.parseLong(Files.readAllLines(pidFile).getFirst()))
                    .orElseThrow();
            var killTime = new AtomicReference<Instant>();

            assertThatThrownBy(() ->
                            load(embedded, fixture.getExportDirectory(), createStepListener("fact_payment", () -> {
                                List<ProcessHandle> backends = server.children().toList();
                                server.destroyForcibly();
                                backends.forEach(ProcessHandle::destroyForcibly);
                                killTime.set(Instant.now());
                            })))
                    .hasMessageContaining("Readers still see the previous batch");
            // A single wait for the pool's timeout would take 30 s.
            assertThat(Duration.between(killTime.get(), Instant.now())).isLessThan(Duration.ofSeconds(20));
        }
        try (Warehouse recovered = Warehouse.in(fixture.home())) {
            assertThat(getRowCounts(load(recovered, fixture.getExportDirectory(), LoadListener.SILENT), "rental"))
                    .startsWith(1L, 1L);
        }
    }

    private void loadWithActionAt(String step, Runnable action) {
        load(fixture.warehouse(), fixture.getExportDirectory(), createStepListener(step, action));
    }

    private static LoadListener createStepListener(String targetStep, Runnable action) {
        return new LoadListener() {
            @Override
            public void onStepStart(String step) {
                if (step.equals(targetStep)) {
                    action.run();
                }
            }

            @Override
            public void onRowsRead(int rows) {
                onStepStart(rows > 0 ? MID_COPY : "");
            }
        };
    }

    private static LoadResult load(Warehouse warehouse, Path directory, LoadListener listener) {
        return new Loader(warehouse, RentalStar.MODEL, LoadSettings.DEFAULT, WarehouseFixture.CLOCK, listener)
                .load(LoadRequest.of(
                        List.of(SourceSettings.ofLocation(directory.toString(), SourceTables.ALL, ZoneOffset.UTC))));
    }

    private Process startLoadBlockedAt(String step) throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BlockingLoad.class.getName(),
                        fixture.warehouse().url(),
                        fixture.getExportDirectory().toString(),
                        step)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(process.inputReader().readLine()).isEqualTo("reached " + step);
        return process;
    }

    static final class BlockingLoad {
        public static void main(String[] arguments) {
            load(Warehouse.at(arguments[0]), Path.of(arguments[1]), createStepListener(arguments[2], () -> {
                System.out.println("reached " + arguments[2]);
                while (true) {
                    LockSupport.park();
                }
            }));
        }
    }
}
