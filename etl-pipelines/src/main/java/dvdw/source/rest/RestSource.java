package dvdw.source.rest;

import dvdw.model.SourceTable;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.Extract;
import dvdw.source.spi.RemoteSource;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import dvdw.warehouse.Failure;
import java.util.Optional;

/** An API that serves each table at its base URL followed by the table's name. */
public final class RestSource extends RemoteSource {
    private final SourceSettings settings;
    private final SourceState state;
    private final ApiClient client;

    private RestSource(SourceSettings settings, SourceState state) {
        this.settings = settings;
        this.state = state;
        this.client = new ApiClient(settings);
    }

    public static Source open(SourceSettings settings, SourceState state) {
        return new RestSource(settings, state).discoverTables(settings, state);
    }

    /** A table that the settings do not list is probed with one request. */
    @Override
    protected Optional<Extract> findExtract(SourceTable table) {
        Optional<String> startCursor = settings.api().isFeed() ? state.findCursor(table) : Optional.empty();
        var extract = new RestExtract(client, settings, table, startCursor, this::addWarning);
        return settings.getListedTables().contains(table) || extract.exists() ? Optional.of(extract) : Optional.empty();
    }

    @Override
    protected Failure createNoTablesError() {
        return Failure.usage(settings.redactedLocation() + " serves no table. Set the location to the base URL, to"
                + " which a table name such as /customer is appended.");
    }

    @Override
    public SourceType type() {
        return settings.api().isFeed() ? SourceType.CHANGE_FEED : SourceType.CURRENT_STATE;
    }

    @Override
    public void close() {
        client.close();
    }
}
