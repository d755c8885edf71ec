package dvdw.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.Parser;

/** A Markdown page, parsed into code blocks, links and anchors. */
record Page(Path file) {
    static final Path PROJECT_ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:^`([^`\n]+)`\n\n)?^```(\\w+)\n(.*?)^```\n(\n(?:\\|[^\n]*\n)+)?");
    private static final Pattern FENCED_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([^):]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");

    /**
     * @param path the file path in the inline-code line directly above the block, if any
     * @param table the lines of the Markdown table directly below the block, without the delimiter row
     */
    record Block(Optional<String> path, String language, String text, List<String> table) {
        /** Executes the SQL and asserts that the last statement returns exactly {@code table}. */
        void executeAndVerify(Connection connection) throws SQLException {
            List<String> lastResult = List.of();
            try (var statement = connection.createStatement()) {
                for (NativeQuery query : Parser.parseJdbcSql(text, true, false, true, false, false)) {
                    lastResult = statement.execute(query.nativeSql) ? formatTable(statement.getResultSet()) : List.of();
                }
            }
            assertThat(lastResult).as(text).isEqualTo(table);
        }
    }

    static Page of(String path) {
        return new Page(PROJECT_ROOT.resolve(path));
    }

    List<Block> parseBlocks() {
        return BLOCK.matcher(readText())
                .results()
                .map(match -> new Block(
                        Optional.ofNullable(match.group(1)),
                        match.group(2),
                        match.group(3),
                        Optional.ofNullable(match.group(4))
                                .orElse("")
                                .strip()
                                .lines()
                                .filter(line -> !line.startsWith("| ---"))
                                .toList()))
                .toList();
    }

    /** The relative link targets, unresolved. */
    List<String> parseLinks() {
        return RELATIVE_LINK
                .matcher(readProse().replaceAll("`[^`\n]*`", ""))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The heading anchors, as GitHub generates them. */
    List<String> parseAnchors() {
        return HEADING.matcher(readProse())
                .results()
                .map(match -> match.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String readProse() {
        return FENCED_BLOCK.matcher(readText()).replaceAll("");
    }

    String readText() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> formatTable(ResultSet rows) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (boolean isHeader = true; isHeader || rows.next(); isHeader = false) {
            var line = new StringJoiner(" | ", "| ", " |");
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                line.add(isHeader ? rows.getMetaData().getColumnLabel(column) : String.valueOf(rows.getObject(column)));
            }
            lines.add(line.toString());
        }
        return lines;
    }
}
