package dvdw.api.rejects;

import dvdw.api.paging.PageRequest;
import dvdw.model.SourceTable;
import dvdw.quality.ErrorDismissals;
import dvdw.star.RentalStar;
import dvdw.warehouse.Failure;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.exception.DataAccessException;

/** Reads and dismisses error log entries. The view {@code etl.open_error} defines which of them are open. */
public final class RejectService {
    private static final int FETCH_SIZE = 1_000;

    private final Warehouse warehouse;

    public RejectService(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Returns {@code table}, or throws a usage error if the model has no source table of that name. */
    public static String requireSourceTable(String table) {
        List<String> tables =
                RentalStar.MODEL.sourceTables().stream().map(SourceTable::name).toList();
        if (!tables.contains(table)) {
            throw Failure.usage("There is no table \"" + table + "\". Choose from " + String.join(", ", tables) + ".");
        }
        return table;
    }

    /** Streams the entries from a cursor, ordered by table, extract and line. The stream is valid only in the consumer. */
    public void streamEntries(RejectFilter filter, Consumer<Stream<RejectEntry>> consumer) {
        warehouse.inReadTransaction(transaction ->
                fetchEntries(transaction, buildQuery("entries.sql", filter).toSql(), entries -> {
                    consumer.accept(entries);
                    return true;
                }));
    }

    /** A page of the entries in the order of {@link #streamEntries}. */
    public RejectListing listEntries(RejectFilter filter, PageRequest page) {
        return warehouse.inReadTransaction(transaction -> {
            Map<String, Long> entryCounts = new LinkedHashMap<>();
            transaction
                    .fetch(buildQuery("entry_counts.sql", filter.withTable(null))
                            .toSql())
                    .forEach(row ->
                            entryCounts.put(row.get("table_name", String.class), row.get("entry_count", long.class)));
            SQL pageQuery = page.restrictQuery(buildQuery("entries.sql", filter));
            return new RejectListing(page.toResult(fetchEntries(transaction, pageQuery, Stream::toList)), entryCounts);
        });
    }

    public List<OpenRejectCount> listOpenCounts() {
        return warehouse.inReadTransaction(OpenRejectCount::fetchAll);
    }

    /** Returns the number of open entries that were dismissed. Dismisses nothing if an id is unknown. */
    public long dismissEntries(Collection<Long> entryIds, String user, Clock clock) {
        return new ErrorDismissals(warehouse, clock, user).dismissEntries(entryIds);
    }

    /** Dismisses the table's open entries, and returns their number. */
    public long dismissTable(String table, String user, Clock clock) {
        return new ErrorDismissals(warehouse, clock, user).dismissTable(requireSourceTable(table));
    }

    private static <T> T fetchEntries(DSLContext transaction, SQL query, Function<Stream<RejectEntry>, T> handler) {
        try (ResultSet rows =
                transaction.resultQuery(query).fetchSize(FETCH_SIZE).fetchResultSet()) {
            return handler.apply(Stream.generate(() -> readNextEntry(rows))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow));
        } catch (SQLException e) {
            throw new DataAccessException("Could not close the error log's cursor", e);
        }
    }

    private static Optional<RejectEntry> readNextEntry(ResultSet rows) {
        try {
            return rows.next() ? Optional.of(RejectEntry.from(rows)) : Optional.empty();
        } catch (SQLException e) {
            throw new DataAccessException("Could not read the error log", e);
        }
    }

    private static SqlFile buildQuery(String fileName, RejectFilter filter) {
        SqlFile filteredEntries = SqlFile.of(RejectService.class, "filtered_entries.sql")
                .with("table_name", filter.table())
                .with("batch_id", filter.batchId())
                .with("includes_resolved", filter.includesResolved());
        return SqlFile.of(RejectService.class, fileName).with("filtered_entries", filteredEntries.toSql());
    }
}
