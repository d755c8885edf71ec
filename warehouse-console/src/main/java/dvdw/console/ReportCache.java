package dvdw.console;

import static java.net.HttpURLConnection.HTTP_OK;

import dvdw.analytics.report.Report;
import dvdw.analytics.report.ReportRequest;
import dvdw.api.report.ReportService;
import dvdw.api.snapshot.DataVersion;
import dvdw.api.snapshot.PublishedSnapshot;
import dvdw.api.snapshot.SnapshotService;
import dvdw.api.status.StatusService;
import dvdw.console.page.ReportSelection;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An LRU cache of rendered reports, since computing one can take seconds. It is cleared whenever the {@link
 * DataVersion} changes, so it never serves a stale report, and it prefetches the likeliest selections.
 */
final class ReportCache implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(ReportCache.class.getName());
    /** An entry takes about 1.5 MB. */
    private static final int MAX_ENTRY_COUNT = 40;

    private static final Duration REQUEST_TIMEOUT = Duration.ofMillis(400);
    private static final Duration MAX_PREFETCH_DURATION = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    private record RenderedReport(YearMonth month, HttpResponse response) {}

    private record CacheKey(DataVersion version, ReportSelection selection) {}

    private final Warehouse warehouse;
    private final SnapshotService snapshotService;
    private final StatusService statusService;
    private final ReportRequest reportDefaults;
    /** One thread, because each report uses two connections. */
    private final ExecutorService renderExecutor = Executors.newSingleThreadExecutor();

    private final ScheduledExecutorService prefetchScheduler = Executors.newSingleThreadScheduledExecutor();
    /** In access order: the least recently used entry is first. */
    private final Map<CacheKey, Future<RenderedReport>> entries = new LinkedHashMap<>(MAX_ENTRY_COUNT, 1, true);

    private @Nullable PublishedSnapshot currentSnapshot;
    private @Nullable DataVersion prefetchedVersion;

    ReportCache(Warehouse warehouse, ReportRequest reportDefaults) {
        this.warehouse = warehouse;
        this.snapshotService = new SnapshotService(warehouse);
        this.statusService = new StatusService(warehouse);
        this.reportDefaults = reportDefaults;
    }

    /** Returns the current snapshot, and clears the cache if its version has changed. */
    synchronized PublishedSnapshot refreshSnapshot() {
        if (currentSnapshot == null || !currentSnapshot.version().equals(snapshotService.getVersion())) {
            currentSnapshot = snapshotService.getSnapshot();
            // Nothing is cancelled, so a request that is waiting for a report still receives it.
            entries.clear();
        }
        return currentSnapshot;
    }

    /** Empty if the report is not ready within {@link #REQUEST_TIMEOUT}; rendering then continues in the background. */
    Optional<HttpResponse> getReportIfReady(PublishedSnapshot snapshot, ReportSelection selection) {
        return awaitReport(snapshot, selection, REQUEST_TIMEOUT).map(RenderedReport::response);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures, and ends with the scheduler.
    void startPrefetching() {
        prefetchScheduler.scheduleWithFixedDelay(
                this::prefetchReports, 0, POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void prefetchReports() {
        try {
            PublishedSnapshot snapshot = refreshSnapshot();
            if (snapshot.months().isEmpty() || snapshot.version().equals(prefetchedVersion)) {
                return;
            }
            long startNanos = System.nanoTime();
            YearMonth latestMonth =
                    awaitReport(snapshot, ReportSelection.LATEST).month();
            for (ReportSelection selection : ReportSelection.listLikelySelections(snapshot, latestMonth)) {
                // Prefetching would take CPU time from a load, which will invalidate these reports anyway.
                if (!refreshSnapshot().equals(snapshot) || statusService.isBatchRunning()) {
                    return;
                }
                if (System.nanoTime() - startNanos > MAX_PREFETCH_DURATION.toNanos()) {
                    break;
                }
                awaitReport(snapshot, selection);
            }
            prefetchedVersion = snapshot.version();
        } catch (RuntimeException e) {
            LOG.log(Level.DEBUG, () -> "Could not prefetch reports: " + Failure.describe(e));
        }
    }

    private RenderedReport awaitReport(PublishedSnapshot snapshot, ReportSelection selection) {
        return awaitReport(snapshot, selection, Duration.ofDays(1)).orElseThrow();
    }

    private Optional<RenderedReport> awaitReport(
            PublishedSnapshot snapshot, ReportSelection selection, Duration timeout) {
        var key = new CacheKey(snapshot.version(), selection);
        Future<RenderedReport> future = getOrSubmit(snapshot, key);
        try {
            RenderedReport report = future.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            // The filter form requests the latest report by its month, so it is also cached under that key.
            putEntry(
                    new CacheKey(snapshot.version(), new ReportSelection(report.month(), selection.storeId())), future);
            return Optional.of(report);
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException e) {
            evictEntry(key);
            throw e.getCause() instanceof Failure failure ? failure : Failure.failed(Failure.describe(e), e);
        }
    }

    private synchronized Future<RenderedReport> getOrSubmit(PublishedSnapshot snapshot, CacheKey key) {
        Future<RenderedReport> future = entries.get(key);
        if (future == null) {
            future = renderExecutor.submit(() -> renderReport(snapshot, key.selection()));
            putEntry(key, future);
        }
        return future;
    }

    private synchronized void putEntry(CacheKey key, Future<RenderedReport> future) {
        entries.put(key, future);
        if (entries.size() > MAX_ENTRY_COUNT) {
            entries.remove(entries.keySet().iterator().next());
        }
    }

    private synchronized void evictEntry(CacheKey key) {
        entries.remove(key);
    }

    private RenderedReport renderReport(PublishedSnapshot snapshot, ReportSelection selection) {
        Report report =
                ReportService.readReport(warehouse, reportDefaults.about(selection.month(), selection.storeId(), null));
        String controls = Templates.renderTemplate(
                "reportControls",
                Map.of("snapshot", snapshot, "selection", new ReportSelection(report.month(), selection.storeId())));
        String html = report.renderHtml(output -> output.writeContent(controls));
        return new RenderedReport(
                report.month(), HttpResponse.ofHtml(HTTP_OK, html).withInlineScriptsAllowed());
    }

    @Override
    public void close() {
        prefetchScheduler.shutdownNow();
        renderExecutor.shutdownNow();
    }
}
