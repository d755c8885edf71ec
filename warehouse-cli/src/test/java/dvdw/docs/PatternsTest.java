package dvdw.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PatternsTest {
    private static final String EMPTY_DATABASE_URL = TestPostgres.createDatabase();

    static List<Path> listPatternPages() throws IOException {
        try (Stream<Path> files = Files.list(Page.PROJECT_ROOT.resolve("docs/patterns"))) {
            return files.filter(file -> !file.endsWith("README.md")).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listPatternPages")
    void sqlRunsInEmptyDatabaseAndReturnsDocumentedResults(Path file) throws SQLException {
        Page page = new Page(file);

        try (Connection connection = DriverManager.getConnection(EMPTY_DATABASE_URL)) {
            for (Page.Block block : page.parseBlocks()) {
                block.executeAndVerify(connection);
            }
        }

        assertThat(page.parseBlocks()).anyMatch(block -> !block.table().isEmpty());
        assertThat(page.parseLinks()).as("links to the implementation").anyMatch(link -> link.contains("/src/main/"));
    }
}
