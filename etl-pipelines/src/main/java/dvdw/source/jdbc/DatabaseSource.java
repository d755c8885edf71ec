package dvdw.source.jdbc;

import static java.util.stream.Collectors.joining;

import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.SourceSettings;
import dvdw.source.config.TableSettings;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RemoteSource;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A database as a source. All its tables are read from one consistent snapshot. */
public final class DatabaseSource extends RemoteSource {
    private final SourceSettings settings;
    private final SourceState state;
    private final Optional<BackfillInterval> interval;
    private final Dialect dialect;
    private final Snapshot snapshot;
    private final LockGuard lockGuard;

    private DatabaseSource(
            SourceSettings settings,
            SourceState state,
            Optional<BackfillInterval> interval,
            LockGuard.Timeouts timeouts,
            Consumer<String> waitListener)
            throws SQLException {
        this.settings = settings;
        this.state = state;
        this.interval = interval;
        this.dialect = Dialects.of(settings);
        this.snapshot = dialect.open(settings, timeouts.acquisition());
        this.lockGuard = new LockGuard(settings, dialect, snapshot, timeouts, waitListener);
    }

    /** {@code waitListener} receives a message, on another thread, when a read has to wait for a table lock. */
    public static Source open(
            SourceSettings settings,
            SourceState state,
            Optional<BackfillInterval> interval,
            Consumer<String> waitListener) {
        return open(settings, state, interval, waitListener, LockGuard.Timeouts.DEFAULTS);
    }

    static Source open(
            SourceSettings settings,
            SourceState state,
            Optional<BackfillInterval> interval,
            Consumer<String> waitListener,
            LockGuard.Timeouts timeouts) {
        try {
            return new DatabaseSource(settings, state, interval, timeouts, waitListener)
                    .discoverTables(settings, state);
        } catch (SQLException e) {
            throw createConnectionError(settings, e);
        }
    }

    static Failure createConnectionError(SourceSettings settings, SQLException cause) {
        return Failure.failed(
                settings.redactedLocation() + " could not be reached: " + Failure.describe(cause)
                        + "\nCheck the URL, its user and password, and that the server is running. Nothing was loaded.",
                cause);
    }

    @Override
    protected Optional<Extract> findExtract(SourceTable table) {
        String extractName = "table " + settings.getTableSettings(table).sourceName() + " of " + settings.name();
        return findFromClause(table, extractName)
                .map(from -> lockGuard.read(extractName, from, connection -> {
                    SourceRelation relation = describeRelation(connection, table, extractName, from);
                    var partitioner = Partitioner.of(relation, settings.getLocalKeys(), connection);
                    return new TableExtract(relation, partitioner, lockGuard, state, interval);
                }));
    }

    @Override
    protected Failure createNoTablesError() {
        return Failure.usage(settings.redactedLocation() + " has none of the tables that dvdw reads, such as rental,"
                        + " payment or customer. If they are in another schema, add currentSchema=NAME to the URL;"
                        + " if they have other names, specify those in dvdw.yaml.")
                .withRemedy("Or have the mapping drafted from a profile of the source", Parameter.PROFILED_SOURCE);
    }

    private Optional<String> findFromClause(SourceTable table, String extractName) {
        TableSettings tableSettings = settings.getTableSettings(table);
        try {
            return tableSettings.query().isPresent()
                    ? Optional.of("(\n" + tableSettings.query().get() + "\n) as source_query")
                    : snapshot.read(connection -> dialect.findTable(connection, tableSettings.sourceName()));
        } catch (SQLException e) {
            throw dialect.translateReadError(extractName, e);
        }
    }

    private SourceRelation describeRelation(Connection connection, SourceTable table, String extractName, String from)
            throws SQLException {
        List<SourceColumn> columns = settings.getTableSettings(table).query().isPresent()
                ? describeSelection(connection, "*", from)
                : describeTable(connection, from);
        var matcher = new ColumnMatcher(table, settings.getTableSettings(table));
        List<String> names = new ArrayList<>();
        for (SourceColumn column : columns) {
            if (column.kind() == Kind.NOT_GRANTED
                    && matcher.findColumn(column.name()).isPresent()) {
                // Under its own name it would be matched to the model's column, and selected.
                names.add(column.name() + " (no SELECT privilege)");
                addWarning(extractName + ": the user has no SELECT privilege on " + column.name()
                        + ", which was not read.");
            } else {
                names.add(column.name());
            }
        }
        matcher.findAbsentColumnWarning(
                        extractName, columns.stream().map(SourceColumn::name).toList())
                .ifPresent(this::addWarning);
        ExtractSchema schema = ExtractSchema.of(
                table,
                extractName,
                names,
                columns.stream().map(SourceColumn::typeName).toList(),
                settings);
        return new SourceRelation(extractName, from, columns, schema, dialect);
    }

    /** {@code select *} needs a privilege on every column. Columns without one come last. */
    private List<SourceColumn> describeTable(Connection connection, String table) throws SQLException {
        List<CatalogColumn> catalog = dialect.listColumns(connection, table);
        String granted = catalog.stream()
                .filter(CatalogColumn::isGranted)
                .map(column -> dialect.quoteIdentifier(column.name()))
                .collect(joining(", "));
        Stream<SourceColumn> notGranted = catalog.stream()
                .filter(column -> !column.isGranted())
                .map(column -> new SourceColumn(
                        column.name(), column.typeName(), Kind.NOT_GRANTED, dialect.quoteIdentifier(column.name())));
        return Stream.concat(describeSelection(connection, granted, table).stream(), notGranted)
                .toList();
    }

    private List<SourceColumn> describeSelection(Connection connection, String selectList, String from)
            throws SQLException {
        try (var statement = connection.createStatement();
                var noRows = statement.executeQuery("select " + selectList + " from " + from + " limit 0")) {
            return dialect.describeColumns(noRows.getMetaData());
        }
    }

    @Override
    public SourceType type() {
        return SourceType.CURRENT_STATE;
    }

    @Override
    public void close() {
        lockGuard.close();
        try {
            snapshot.close();
        } catch (SQLException e) {
            // The transaction was read-only, so a lost connection loses nothing.
        }
    }
}
