package dvdw.source.spi;

import dvdw.model.SourceTable;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A source whose tables are looked up by name on a server: a database or an API. */
public abstract class RemoteSource implements Source {
    private final List<Extract> extracts = new ArrayList<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    /** Empty if the server has no such table. */
    protected abstract Optional<Extract> findExtract(SourceTable table);

    protected abstract Failure createNoTablesError();

    /** Looks up each table of {@code settings}, and returns this source. Closes it if that fails. */
    protected final Source discoverTables(SourceSettings settings, SourceState state) {
        try {
            settings.tables().forEach(table -> findExtract(table).ifPresent(extracts::add));
            List<SourceTable> foundTables =
                    extracts.stream().map(extract -> extract.schema().table()).toList();
            settings.requireListedTables(foundTables);
            warnOfMissingTables(settings, state, foundTables);
            if (extracts.isEmpty()) {
                throw createNoTablesError();
            }
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** A previously loaded table that the server no longer exposes would otherwise go stale unnoticed. */
    private void warnOfMissingTables(SourceSettings settings, SourceState state, List<SourceTable> foundTables) {
        String tableNames = settings.tables().stream()
                .filter(table -> !foundTables.contains(table) && state.hasLoaded(table))
                .map(SourceTable::name)
                .collect(Collectors.joining(", "));
        if (!tableNames.isEmpty()) {
            addWarning(settings.name() + " no longer shows " + tableNames + ". The loaded rows are kept, but no new"
                    + " rows arrive. Check the table name and the read privilege.");
        }
    }

    /** Thread-safe. */
    protected final void addWarning(String warning) {
        warnings.add(warning);
    }

    @Override
    public final List<Extract> listExtracts() {
        return extracts;
    }

    @Override
    public final List<String> warnings() {
        return warnings;
    }
}
