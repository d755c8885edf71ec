package dvdw.job;

import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.WarehouseFixture;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A warehouse with an export of two rentals and a payment, and a home in which tests write and run jobs. */
public final class JobFixture implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger("dvdw");

    static {
        LOG.setUseParentHandlers(false);
    }

    public final WarehouseFixture warehouseFixture = new WarehouseFixture();
    public final Map<String, String> environment = new HashMap<>();
    public final List<String> progressLines = new CopyOnWriteArrayList<>();
    /** Receives each progress line when it is emitted. */
    public Consumer<String> progressListener = line -> {};

    public JobFixture() {
        warehouseFixture.writeExport(List.of(
                rental(1, "2024-01-15 10:00"),
                rental(2, "2024-01-16 11:00"),
                payment(1, "2024-01-15 10:00", "4.99").with("rental_id", 1)));
    }

    public Path resolvePath(String name) {
        return warehouseFixture.home().directory().resolve(name);
    }

    public Path writeFile(String name, String text) {
        try {
            Files.createDirectories(resolvePath(name).getParent());
            return Files.writeString(resolvePath(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Parameters are written NAME=VALUE. */
    public JobResult run(String yaml, String... parameters) {
        return run(writeFile("job.yaml", yaml), parameters);
    }

    public JobResult run(Path file, String... parameters) {
        Job job = Job.read(
                file,
                Stream.of(parameters)
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])),
                environment);
        Consumer<String> progress = line -> {
            progressLines.add(line);
            progressListener.accept(line);
        };
        return new JobRunner(
                        warehouseFixture.warehouse(),
                        warehouseFixture.home(),
                        SettingsFile.of(warehouseFixture.home(), environment),
                        Clock.systemUTC(),
                        progress)
                .run(job);
    }

    public JobResult runExpectingSuccess(String yaml, String... parameters) {
        JobResult result = run(yaml, parameters);
        assertThat(result.failure()).as(progressLines.toString()).isEmpty();
        return result;
    }

    public Failure runExpectingFailure(String yaml, String... parameters) {
        return run(yaml, parameters)
                .failure()
                .orElseThrow(() -> new AssertionError("Expected the job to fail, but it succeeded: " + progressLines));
    }

    /** Each recorded attempt, in order, such as "load failed". */
    public List<String> fetchAttempts() {
        return warehouseFixture.fetchRows("""
                select step || case when error is not null then ' failed' when is_skipped then ' skipped' else '' end
                from etl.step_run where job_run_id is not null order by step_run_id""");
    }

    public void executeSql(String sql) {
        warehouseFixture.warehouse().dslContext().execute(sql);
    }

    @Override
    public void close() {
        warehouseFixture.close();
    }
}
