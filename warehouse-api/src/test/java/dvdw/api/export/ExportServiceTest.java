package dvdw.api.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.api.query.BoundSql;
import dvdw.warehouse.Failure;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportServiceTest {
    @AutoClose
    private static final Warehouse WAREHOUSE = TestWarehouses.open();

    @TempDir
    Path outputDirectory;

    @Test
    void exportsQueryWithBoundArgumentsAndReturnsRowCount() throws IOException {
        Path file = outputDirectory.resolve("new/rows.CSV");
        var query = new BoundSql("select n, ? as name from generate_series(1, ?) as n", List.of("O'Neil", "2"));

        assertThat(ExportService.exportQuery(WAREHOUSE, query, file)).isEqualTo(2);
        assertThat(Files.readAllLines(file)).containsExactly("n,name", "1,O'Neil", "2,O'Neil");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select 1                                 | rows.pdf | USAGE  | must have the extension
            commit; select 1                         | rows.csv | USAGE  | exactly one statement
            select 1 / 0                             | rows.csv | USAGE  | division by zero
            select pg_cancel_backend(pg_backend_pid()), pg_sleep(9) | rows.csv | FAILED | canceling statement
            """)
    void failureIsTypedAndWritesNoFile(String sql, String fileName, Failure.Kind expectedKind, String expectedMessage) {
        assertThatThrownBy(() -> ExportService.exportQuery(
                        WAREHOUSE, new BoundSql(sql, List.of()), outputDirectory.resolve(fileName)))
                .hasMessageContaining(expectedMessage)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(expectedKind));
        assertThat(outputDirectory).isEmptyDirectory();
    }
}
