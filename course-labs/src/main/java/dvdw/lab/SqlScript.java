package dvdw.lab;

import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Parser;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** User-written SQL statements, and the name that error messages use for them. */
public record SqlScript(String name, String text) {
    private static final int MAX_FILE_SIZE = 1_000_000;

    /** A script failed or timed out. The message is for its author. */
    static final class ScriptException extends Exception {
        private static final long serialVersionUID = 1;

        ScriptException(String message) {
            super(message);
        }
    }

    public static SqlScript read(Path file) {
        return new SqlScript(file.toString(), readText(file));
    }

    static String readText(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_SIZE) {
                throw Failure.usage(file + " exceeds the maximum size of 1 MB. Check that it is the correct file.");
            }
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw Failure.usage(file + " is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw Failure.usage(file + " is missing, or cannot be read.");
        }
    }

    /** Runs the statements in order, and returns the last result set. */
    Optional<QueryResult> run(Connection connection) throws ScriptException {
        Optional<QueryResult> lastResult = Optional.empty();
        int start = 0;
        int end = 0;
        try (var statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(QueryResult.MAX_ROWS + 1);
            for (NativeQuery query : Parser.parseJdbcSql(text, true, false, true, false, false)) {
                start = Math.max(end, text.indexOf(query.nativeSql, end));
                end = start + query.nativeSql.length();
                if (statement.execute(query.nativeSql)) {
                    lastResult = Optional.of(QueryResult.of(statement.getResultSet()));
                }
            }
            return lastResult;
        } catch (SQLException e) {
            throw new ScriptException(describeError(e, start));
        }
    }

    private String describeError(SQLException e, int start) {
        ServerErrorMessage error =
                e instanceof PSQLException postgresError ? postgresError.getServerErrorMessage() : null;
        if (error == null) {
            return name + ": " + Failure.describe(e);
        }
        int statementStart =
                text.length() - text.substring(start).stripLeading().length();
        int offset = Math.min(text.length(), Math.max(statementStart, start + error.getPosition() - 1));
        long line = text.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count()
                + 1;
        return name + ", line " + line + ": " + error.getMessage() + "."
                + (error.getDetail() == null ? "" : " " + error.getDetail())
                + (error.getHint() == null ? "" : " " + error.getHint());
    }
}
