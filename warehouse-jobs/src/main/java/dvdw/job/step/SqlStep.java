package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;
import org.postgresql.util.ServerErrorMessage;

/** Runs statements in one transaction, and optionally stores the columns of a one-row result in variables. */
final class SqlStep implements Step {
    private final Setting definition;
    private final ParameterizedSql statement;
    private final List<String> variableNames;

    SqlStep(Setting definition) {
        this.definition = definition;
        variableNames = StepOptions.of(definition, "statement", "file", "set").getList("set").stream()
                .map(Values::parseVariableName)
                .toList();
        statement = (definition.isSection()
                        ? ParameterizedSql.fromSection(definition, "statement")
                        : ParameterizedSql.of(definition))
                .requireSingleTransaction();
    }

    @Override
    public Outcome run(StepContext context) {
        Map<String, String> variableValues = new HashMap<>();
        // A dedicated connection keeps the script's session settings, locks and temporary tables from later steps.
        try (Warehouse stepWarehouse = Warehouse.at(context.warehouse().url())) {
            long updateCount = stepWarehouse.inWriteTransaction(transaction ->
                    transaction.connectionResult(connection -> execute(connection, context, variableValues)));
            variableValues.forEach(context::set);
            return Outcome.ofRowsWritten(updateCount);
        }
    }

    private long execute(Connection connection, StepContext context, Map<String, String> variableValues)
            throws SQLException {
        long updateCount = 0;
        try (PreparedStatement script = statement.bind(context).prepare(connection)) {
            for (boolean hasRows = script.execute();
                    hasRows || script.getLargeUpdateCount() >= 0;
                    hasRows = script.getMoreResults()) {
                if (!hasRows) {
                    updateCount += script.getLargeUpdateCount();
                } else if (!variableNames.isEmpty()) {
                    readVariables(script.getResultSet(), variableValues);
                }
            }
        } catch (PSQLException cause) {
            if (isUnsplitScriptError(cause)) {
                throw definition.createError(
                        "has a statement after a begin atomic function, which the driver parses as part"
                                + " of it. Put the function last, or quote its body with $$");
            }
            throw cause;
        }
        if (!variableValues.keySet().containsAll(variableNames)) {
            throw definition.createError("must select one row with the columns " + String.join(", ", variableNames));
        }
        return updateCount;
    }

    /** The server raises a syntax error from this routine only for several statements sent as one. */
    private static boolean isUnsplitScriptError(PSQLException cause) {
        ServerErrorMessage details = cause.getServerErrorMessage();
        return details != null
                && PSQLState.SYNTAX_ERROR.getState().equals(details.getSQLState())
                && "exec_parse_message".equals(details.getRoutine());
    }

    private void readVariables(ResultSet rows, Map<String, String> variableValues) throws SQLException {
        variableValues.clear();
        if (rows.next()) {
            for (int index = 1; index <= rows.getMetaData().getColumnCount(); index++) {
                String value = rows.getObject(index) instanceof Boolean bool ? bool.toString() : rows.getString(index);
                // PostgreSQL folds an unquoted identifier to lower case.
                variableNames.stream()
                        .filter(rows.getMetaData().getColumnLabel(index)::equalsIgnoreCase)
                        .forEach(name -> variableValues.put(name, value == null ? "" : value));
            }
        }
        if (rows.next()) {
            variableValues.clear();
        }
    }

    @Override
    public Set<String> sets() {
        return Set.copyOf(variableNames);
    }

    @Override
    public Set<String> getRequiredVariables() {
        return statement.variables();
    }
}
