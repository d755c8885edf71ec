package dvdw.simulator.output;

import static java.util.stream.Collectors.joining;

import com.opencsv.CSVWriter;
import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;

/** Writes a step to PostgreSQL tables, in one transaction. */
final class DatabaseStepWriter implements StepWriter {
    private static final int COPY_BATCH_SIZE = 20_000;

    enum Schema {
        POS("pos.sql"),
        /** Keeps a row per change, so no transfer is lost between two loads. */
        INVENTORY_JOURNAL("inventory_journal.sql"),
        SAKILA("pos.sql", "sakila.sql");

        @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
        private final List<String> scripts;

        Schema(String... scripts) {
            this.scripts = List.of(scripts);
        }
    }

    private final Connection connection;
    private final Schema schema;
    private final SimulationStep step;
    private final Map<SakilaTable, Map<Object, SourceRecord>> bufferedRows = new EnumMap<>(SakilaTable.class);

    DatabaseStepWriter(String url, Schema schema, SimulationStep step, KeyFormat keyFormat) throws SQLException {
        this.connection = DriverManager.getConnection(url);
        this.schema = schema;
        this.step = step;
        try {
            connection.setAutoCommit(false);
            if (step.isFirst()) {
                for (String script : schema.scripts) {
                    execute(readSql(script).replace("{key_type}", keyFormat == KeyFormat.TEXT ? "text" : "integer"));
                }
            } else {
                execute(readSql("restore_column.sql"));
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void putRow(SourceRecord row) {
        Map<Object, SourceRecord> rows = bufferedRows.computeIfAbsent(row.table(), table -> new LinkedHashMap<>());
        boolean keepsEveryRow =
                schema == Schema.INVENTORY_JOURNAL || row.table().isLinkTable();
        rows.put(keepsEveryRow ? row : row.id(), row);
        if (rows.size() == COPY_BATCH_SIZE) {
            flushTable(row.table());
        }
    }

    @Override
    public void removeRow(SourceRecord row) {
        flushTable(row.table());
        try {
            execute("delete from " + row.table() + " where " + row.table() + "_id = '"
                    + row.getValues().getFirst() + "'");
        } catch (SQLException e) {
            throw createWriteError(row.table(), e);
        }
    }

    @Override
    public void finish() throws SQLException {
        List.copyOf(bufferedRows.keySet()).forEach(this::flushTable);
        if (step.hasFault(Fault.RENAMED_COLUMN) && schema != Schema.INVENTORY_JOURNAL) {
            execute("alter table payment rename amount to amount_paid");
        }
        connection.commit();
    }

    private void flushTable(SakilaTable table) {
        Map<Object, SourceRecord> rows = bufferedRows.remove(table);
        if (rows == null) {
            return;
        }
        var text = new StringWriter();
        try (var csv = new CSVWriter(text)) {
            rows.values().forEach(row -> csv.writeNext(row.formatValues(), false));
            // The first step emits each fact once, so most rows are copied directly, without an upsert.
            if (step.isFirst() && table.isFactTable()) {
                copyRows(table.toString(), text);
            } else {
                execute("create temporary table incoming (like " + table + ")");
                copyRows("incoming", text);
                String assignments = table.getColumns().stream()
                        .map(name -> name + " = excluded." + name)
                        .collect(joining(", "));
                execute(readSql("upsert.sql")
                        .replace("{table}", table.toString())
                        .replace("{assignments}", assignments));
            }
        } catch (SQLException | IOException e) {
            throw createWriteError(table, e);
        }
    }

    private void copyRows(String table, StringWriter csv) throws SQLException, IOException {
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy " + table + " from stdin (format csv)", new StringReader(csv.toString()));
    }

    private void execute(String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static String readSql(String name) {
        return ClasspathResources.readText(DatabaseStepWriter.class, name);
    }

    private static Failure createWriteError(SakilaTable table, Exception cause) {
        return Failure.failed(
                "The simulated table " + table + " could not be written: " + Failure.describe(cause), cause);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
