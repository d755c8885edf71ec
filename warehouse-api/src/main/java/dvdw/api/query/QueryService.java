package dvdw.api.query;

import dvdw.analytics.Analytics;
import dvdw.analytics.AnalyticsSettings;
import dvdw.analytics.DataDateRange;
import dvdw.analytics.Language;
import dvdw.analytics.Metric;
import dvdw.analytics.MetricDictionary;
import dvdw.analytics.MetricFilter;
import dvdw.analytics.MissingData;
import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import dvdw.warehouse.KeyCodes;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Result;

/**
 * Reads metrics and runs read-only SQL, with the {@code analytics} settings of {@code settingsFile}.
 *
 * @param onWarning receives a message if those settings differ from the warehouse's and are not applied
 */
public record QueryService(Setting settingsFile, Consumer<String> onWarning) {
    private static final int FETCH_SIZE = 1_000;
    /** The SQLSTATE class of a statement that is malformed or names an unknown object. */
    private static final String SYNTAX_OR_ACCESS_ERROR_CLASS = "42";

    private static final String READ_ONLY_TRANSACTION_STATE = "25006";

    public static List<MetricDictionary.Entry> listMetrics() {
        return new MetricDictionary(Language.EN, List.of()).listEntries();
    }

    public MetricQueryResult queryMetric(Warehouse warehouse, MetricQuery query) {
        AnalyticsSettings.applyIfWritable(settingsFile, warehouse, onWarning);
        return warehouse.inReadTransaction(snapshot -> fetchMetric(snapshot, query));
    }

    /** Streams the rows of one read-only {@code statement}. Timestamps are in the warehouse's time zone. */
    public void executeSql(Warehouse warehouse, String statement, ResultSetHandler handler) {
        AnalyticsSettings.applyIfWritable(settingsFile, warehouse, onWarning);
        warehouse.inReadTransaction(snapshot -> {
            snapshot.connection(connection -> executeStatement(connection, statement, handler));
            return true;
        });
    }

    private static MetricQueryResult fetchMetric(DSLContext snapshot, MetricQuery query) {
        var analytics = new Analytics(snapshot, Language.EN);
        Optional<DataDateRange> dateRange = analytics.fetchDateRange();
        Optional<LocalDate> lastRentalDay = dateRange.map(DataDateRange::today);
        Optional<MetricFilter> dayFilter = lastRentalDay
                .filter(_ -> query.metric().timeGrain() == Metric.TimeGrain.DAY)
                .map(day -> createDayFilter(query, day));
        MetricFilter filter = dayFilter.orElse(query.filter());
        Result<Record> rows = query.withContacts()
                ? analytics.fetchWithContacts(query.metric(), filter)
                : analytics.fetch(query.metric(), filter);
        KeyCodes codes = KeyCodes.fetch(snapshot, rows.stream().flatMap(Record::intoStream));
        Optional<LocalDate> snapshotDay = dayFilter.map(MetricFilter::lastDay);
        var dictionary = new MetricDictionary(Language.EN, AnalyticsSettings.read(snapshot));
        MissingData missingData = MissingData.fetchFor(snapshot, query.metric());
        Optional<String> unavailable = dictionary.describeUnavailable(missingData.listRequired(query.metric()));
        List<String> warnings = new ArrayList<>(
                unavailable.map(List::of).orElseGet(() -> listWarnings(dateRange, snapshotDay, rows.isEmpty())));
        if (!rows.isEmpty()) {
            warnings.addAll(dictionary.describeLimitations(missingData.listOptional(query.metric())));
        }
        return new MetricQueryResult(
                rows.fieldStream().map(Field::getName).toList(),
                rows.map(row -> row.intoStream().map(codes::translate).toList()),
                snapshotDay,
                List.copyOf(warnings),
                rows.isEmpty() && unavailable.isEmpty()
                        ? Optional.of(dictionary.getEntry(query.metric()).exclusions())
                        : Optional.empty());
    }

    /** The days of a month that are still to come must not count as days without a rental. */
    private static MetricFilter createDayFilter(MetricQuery query, LocalDate lastRentalDay) {
        MetricFilter requested = query.filter();
        return new MetricFilter(null, requested.lastDay(), requested.store(), requested.level())
                .limitTo(Objects.requireNonNullElse(query.asOf(), lastRentalDay));
    }

    private static List<String> listWarnings(
            Optional<DataDateRange> dateRange, Optional<LocalDate> snapshotDay, boolean hasNoRows) {
        if (dateRange.isEmpty()) {
            return List.of("The warehouse has no rentals yet. Run `dvdw load SOURCE` or `dvdw demo`.");
        }
        DataDateRange range = dateRange.get();
        List<String> warnings = new ArrayList<>();
        if (snapshotDay.filter(range.today()::isBefore).isPresent()) {
            warnings.add("The rentals end on " + range.today() + ", so the days after it count as days with none.");
        }
        if (hasNoRows) {
            warnings.add("The rentals run from " + range.firstRental() + " to " + range.today() + ".");
        }
        return List.copyOf(warnings);
    }

    private static void executeStatement(Connection connection, String sql, ResultSetHandler handler) {
        try (var statement = connection.createStatement()) {
            BoundSql.requireSingleStatement(sql);
            statement.setEscapeProcessing(false);
            statement.setFetchSize(FETCH_SIZE);
            if (!statement.execute(sql)) {
                throw Failure.usage("The statement returns no rows, and was rolled back. `dvdw sql` only reads.");
            }
            handler.handle(statement.getResultSet());
        } catch (SQLException e) {
            String sqlState = String.valueOf(e.getSQLState());
            String message = "The statement failed: " + Failure.describe(e);
            throw sqlState.startsWith(SYNTAX_OR_ACCESS_ERROR_CLASS) || sqlState.equals(READ_ONLY_TRANSACTION_STATE)
                    ? Failure.usage(message)
                    : Failure.failed(message, e);
        }
    }
}
