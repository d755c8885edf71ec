package dvdw.quality;

import static dvdw.schema.etl.Tables.BATCH;
import static dvdw.schema.etl.Tables.QUALITY_RESULT;
import static java.util.stream.Collectors.joining;

import dvdw.quality.CheckResult.Outcome;
import dvdw.schema.etl.enums.BatchStatus;
import dvdw.warehouse.Failure;
import dvdw.warehouse.KeyCodes;
import dvdw.warehouse.MappedKey;
import dvdw.warehouse.SqlFile;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Parser;

/** Runs checks on a scope, with the transaction set to read-only. */
public final class CheckRunner {
    public static final int MAX_SAMPLE_ROWS = 5;

    private static final int MAX_VALUE_LENGTH = 120;
    private static final int FETCH_SIZE = 1_000;

    /** SQLSTATE classes of an invalid query: unsupported feature, cardinality, data, a write, syntax or names. */
    private static final Pattern INVALID_QUERY_SQL_STATES = Pattern.compile("(0A|21|22|25|42).*");

    /** Receives all failed rows of a check. */
    public interface RowReader {
        void read(ResultSet rows) throws SQLException;
    }

    private final DSLContext transaction;
    private final CheckRegistry checks;
    private final CheckScope scope;
    private final Map<String, String> placeholderValues = new HashMap<>();

    /** @param expectedIntervals how often each source, by name, is expected to have new or changed rows */
    public CheckRunner(
            DSLContext transaction,
            CheckRegistry checks,
            CheckScope scope,
            Instant now,
            Map<String, Duration> expectedIntervals) {
        this.transaction = transaction;
        this.checks = checks;
        this.scope = scope;
        Record batchAsOf = transaction.fetchSingle(SqlFile.of(CheckRunner.class, "batch_as_of.sql")
                .with("batch", scope.batchId())
                .toSql());
        String batchId = batchAsOf.get("id", String.class);
        placeholderValues.put("batch", batchId);
        placeholderValues.put("since", scope.isWholeWarehouse() ? "0" : batchId);
        placeholderValues.put("now", renderLiteral(now, "timestamptz"));
        placeholderValues.put("as_of", renderLiteral(batchAsOf.get("as_of", Instant.class), "timestamptz"));
        placeholderValues.put(
                "previous_as_of", renderLiteral(batchAsOf.get("previous_as_of", Instant.class), "timestamptz"));
        placeholderValues.put("due", renderLiteral(checks.deadline().due(), "time"));
        placeholderValues.put("alert", renderLiteral(checks.deadline().alert(), "time"));
        placeholderValues.put("has_deadline", String.valueOf(checks.deadline().isConfigured()));
        placeholderValues.put(
                "rhythms",
                expectedIntervals.entrySet().stream()
                        .map(source -> " union all select " + renderLiteral(source.getKey(), "text") + ", "
                                + renderLiteral(source.getValue(), "interval"))
                        .collect(joining("", "(select '' as source_name, interval '0' as every where false", ")")));
    }

    /** The checks that the user accepted for a published batch. The rows that fail them are in the warehouse. */
    public Set<String> findAcceptedChecks() {
        return transaction
                .selectDistinct(QUALITY_RESULT.CHECK_NAME)
                .from(QUALITY_RESULT.join(BATCH).using(BATCH.BATCH_ID))
                .where(QUALITY_RESULT.OUTCOME.eq(CheckResult.formatOutcome(Outcome.ACCEPTED)))
                .and(BATCH.STATUS.eq(BatchStatus.published))
                .fetchSet(QUALITY_RESULT.CHECK_NAME);
    }

    /** Runs every enabled check, except those whose table placeholders are all empty. */
    public CheckSummary runChecks(Set<String> acceptedChecks) {
        // Rolling back to the savepoint makes the transaction writable again.
        transaction.execute("savepoint checks; set transaction read only");
        List<CheckResult> results = checks.all().stream()
                .filter(check -> check.severity() != Check.Severity.OFF && hasRowsToRead(check))
                .map(check -> transaction.connectionResult(
                        connection -> runCheck(connection, check, acceptedChecks.contains(check.name()))))
                .toList();
        transaction.execute("rollback to savepoint checks; release savepoint checks");
        return new CheckSummary(results);
    }

    /** Streams all failed rows of {@code check}. The transaction must be read-only. */
    public void listFailedRows(Check check, RowReader reader) {
        transaction.connection(
                connection -> executeQuery(connection, check, "select * from failed_row", FETCH_SIZE, reader));
    }

    private boolean hasRowsToRead(Check check) {
        List<CheckScope.Subquery> tables = resolveTables(check);
        return tables.isEmpty() || !tables.stream().allMatch(CheckScope.Subquery::isEmpty);
    }

    private List<CheckScope.Subquery> resolveTables(Check check) {
        return check.listPlaceholders()
                .flatMap(name -> scope.resolveTable(name).stream())
                .toList();
    }

    private CheckResult runCheck(Connection connection, Check check, boolean isAccepted) {
        long startNanos = System.nanoTime();
        long[] failedRowCount = {0};
        List<String> sample = new ArrayList<>();
        String sampleQuery = "select (select count(*) from failed_row), * from failed_row limit " + MAX_SAMPLE_ROWS;
        // Without a fetch size, because PostgreSQL never runs a cursor in parallel.
        executeQuery(connection, check, sampleQuery, 0, rows -> {
            while (rows.next()) {
                failedRowCount[0] = rows.getLong(1);
                sample.add(formatSampleRow(rows));
            }
        });
        Outcome failureOutcome = check.severity() == Check.Severity.WARN
                ? Outcome.WARNED
                : isAccepted ? Outcome.ACCEPTED : Outcome.BLOCKED;
        String samplingNotice = resolveTables(check).stream()
                .flatMap(table -> table.sampleSize().stream().boxed())
                .findFirst()
                .map(size -> String.format(Locale.ROOT, " The newest %,d were checked; `dvdw check` reads all.", size))
                .orElse("");
        return new CheckResult(
                check,
                check.isWithinThreshold(failedRowCount[0]) ? Outcome.PASSED : failureOutcome,
                failedRowCount[0],
                check.summary() + samplingNotice,
                sample,
                Duration.ofNanos(System.nanoTime() - startNanos));
    }

    private void executeQuery(Connection connection, Check check, String select, int fetchSize, RowReader reader) {
        String sql = "with failed_row as materialized (\n" + expandPlaceholders(check) + "\n) " + select;
        try (var statement = connection.createStatement()) {
            // A second statement could end the read-only mode, or commit a partial batch.
            if (Parser.parseJdbcSql(sql, true, false, true, false, false).size() != 1) {
                throw Failure.usage(check.origin() + " must contain exactly one query.");
            }
            statement.setEscapeProcessing(false);
            statement.setFetchSize(fetchSize);
            try (ResultSet rows = statement.executeQuery(sql)) {
                reader.read(rows);
            }
        } catch (SQLException e) {
            // The position refers to the expanded query, not to the check's file.
            String message =
                    check.origin() + " could not be run: " + Failure.describe(e).replaceFirst("\\s+Position: \\d+", "");
            throw INVALID_QUERY_SQL_STATES
                            .matcher(String.valueOf(e.getSQLState()))
                            .matches()
                    ? Failure.usage(
                            message + "\nA check must be one read-only query with an alias for each table placeholder."
                                    + " Correct it, or set checks." + check.name() + ".severity to off in dvdw.yaml.")
                    : Failure.failed(message, e);
        }
    }

    /** Unknown names in braces are kept: they may be an array literal in a user's query. */
    private String expandPlaceholders(Check check) {
        return Check.PLACEHOLDER
                .matcher(check.resolveQuery())
                .replaceAll(match -> Matcher.quoteReplacement(scope.resolveTable(match.group(1))
                        .map(CheckScope.Subquery::sql)
                        .orElse(placeholderValues.getOrDefault(match.group(1), match.group()))));
    }

    private String renderLiteral(@Nullable Object value, String type) {
        return "cast(" + transaction.render(DSL.inline(value == null ? null : value.toString())) + " as " + type + ")";
    }

    /** Shows mapped ids as their codes, truncates long values, and replaces the control characters that a terminal would interpret. */
    private String formatSampleRow(ResultSet row) throws SQLException {
        var text = new StringJoiner(", ");
        for (int column = 2; column <= row.getMetaData().getColumnCount(); column++) {
            Object cell = row.getObject(column);
            String value = KeyCodes.fetch(transaction, Stream.ofNullable(cell)).translate(cell) instanceof MappedKey key
                    ? key.code()
                    : String.valueOf(row.getString(column));
            text.add(row.getMetaData().getColumnLabel(column) + "="
                    + (value.length() > MAX_VALUE_LENGTH ? value.substring(0, MAX_VALUE_LENGTH) + "..." : value));
        }
        return text.toString().replaceAll("\\p{Cc}", " ");
    }
}
