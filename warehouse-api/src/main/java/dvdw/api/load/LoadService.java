package dvdw.api.load;

import static dvdw.schema.etl.tables.Batch.BATCH;

import dvdw.analytics.AnalyticsSettings;
import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.load.LoadSettings;
import dvdw.load.Loader;
import dvdw.metadata.BatchRepository;
import dvdw.settings.Setting;
import dvdw.star.RentalStar;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** Loads sources into a warehouse, and rebuilds its dimensions and facts from staging. */
public final class LoadService {
    private final Optional<Setting> settingsFile;
    private final LoadSettings settings;
    private final SourceCatalog catalog;
    private final Clock clock;

    /** Throws a {@link Failure} if the load, check or source settings in {@code settingsFile} are invalid. */
    public LoadService(Setting settingsFile, Clock clock) {
        this.settingsFile = Optional.of(settingsFile);
        this.settings = LoadSettings.from(settingsFile);
        this.catalog = SourceCatalog.from(settingsFile, settings.zone());
        this.clock = clock;
    }

    /** With the default settings and no declared source, for a warehouse that has no home. */
    public LoadService(Clock clock) {
        this.settingsFile = Optional.empty();
        this.settings = LoadSettings.DEFAULT;
        this.catalog = new SourceCatalog(List.of(), settings.zone());
        this.clock = clock;
    }

    /** Needs no warehouse, so a caller can reject invalid {@code parameters} before it creates one. */
    public LoadRequest createRequest(LoadParameters parameters) {
        ZoneId zone = settings.zone();
        return new LoadRequest(
                catalog.select(parameters.sources()),
                parameters.append(),
                parameters.asOf().map(asOf -> asOf.toInstant(zone)),
                parameters.backfill().map(days -> days.toInterval(zone)),
                parameters.deletions(),
                parameters.acceptedChecks());
    }

    /** Throws a {@link Failure} if nothing was published. */
    public LoadResult load(Warehouse warehouse, LoadParameters parameters) {
        return load(warehouse, createRequest(parameters), LoadListener.SILENT);
    }

    public LoadResult load(Warehouse warehouse, LoadRequest request, LoadListener listener) {
        return createLoader(warehouse, listener).load(request);
    }

    /** Applies the declared sources' {@code values} settings to the staged rows, and reads no source. */
    public LoadResult rebuild(Warehouse warehouse, LoadListener listener) {
        return createLoader(warehouse, listener).rebuild(catalog.declared());
    }

    /** Samples each table as a load would read it, and loads nothing. */
    public SourcePreview previewSources(SourceSelection selection) {
        return new SourcePreviewer().preview(catalog.select(selection));
    }

    public boolean hasDeclaredSources() {
        return !catalog.declared().isEmpty();
    }

    /** Whether any load or rebuild was ever started in {@code warehouse}. */
    public static boolean hasBatches(Warehouse warehouse) {
        return warehouse.dslContext().fetchExists(BATCH);
    }

    /** A load holds the load lock, so for its listener the one pending batch is its own. */
    public Optional<Integer> findPendingBatchId(Warehouse warehouse) {
        return new BatchRepository(clock)
                .listPending(warehouse.dslContext()).stream().findFirst();
    }

    private Loader createLoader(Warehouse warehouse, LoadListener listener) {
        settingsFile.ifPresent(file -> AnalyticsSettings.apply(file, warehouse));
        return new Loader(warehouse, RentalStar.MODEL, settings, clock, listener);
    }
}
