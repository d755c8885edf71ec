package dvdw.source.file;

import static dvdw.warehouse.Failure.Kind.REFUSED;
import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.spi.Extract;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ColumnMappingTest extends ExportFixture {
    @Test
    void sourceColumnFeedsSeveralColumnsAndConstantFillsAnother() throws IOException {
        writeFile("film_1.csv", "No,Rating\n1984,PG\n");
        writeFile("film_2.json", "[{\"No\": 300, \"Rating\": \"R\"}]");

        assertThat(readWithSettings("tables: {film: {columns: {film_id: No, title: No}, constants: {length: 90}}}")
                        .rows())
                .containsExactly("1984|1984|90|PG", "300|300|90|R");
    }

    @Test
    void compositeKeyIsOneListCellAndNullIfOnePartIsEmpty() throws IOException {
        writeFile("language_1.csv", "Receipt,name,Till\nR-1,English,2\n7,French,\n");
        writeFile("language_2.json", "[{\"Till\": 3, \"Receipt\": \"R-1\", \"name\": \"German\"}]");
        String yaml = "sources: {shop: {location: '" + exportDirectory
                + "', tables: {language: {columns: {language_id: [Till, Receipt]}}}}}";

        List<@Nullable Object> keys = new ArrayList<>();
        try (Source source =
                FileSource.open(SourceFixture.parseSources(home, yaml, Map.of()).getFirst())) {
            for (Extract extract : source.listExtracts()) {
                assertThat(extract.schema().listUnusedColumns()).isEmpty();
                int keyIndex = extract.schema()
                        .indexOf(extract.schema().table().keyColumns().getFirst());
                extract.read(new RowSink() {
                    @Override
                    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
                        keys.add(cells[keyIndex]);
                    }

                    @Override
                    public void rejectMalformedRow(long line, String reason) {
                        throw new AssertionError(reason);
                    }
                });
            }
        }

        assertThat(keys).containsExactly(List.of("2", "R-1"), null, List.of("3", "R-1"));
    }

    @Test
    void prefixedNameMatchesUnlessTheColumnsOwnNameIsPresent() throws IOException {
        writeFile("category_1.csv", "category_id,Category Name\n1,Drama\n");
        writeFile("category_2.csv", "category_id,category_name,name\n2,Unused,Comedy\n");
        writeFile("category_3.json", """
                [{"category_id": 3, "categoryName": "Horror"}, {"category_id": 4, "name": "Music", "category_name": "Unused"}]""");

        assertThat(readSource().rows()).containsExactly("1|Drama", "2|Comedy", "3|Horror", "4|Music");
    }

    @Test
    void invalidMappingsNameTheSetting() throws IOException {
        writeFile("film.csv", "Till,title\n1,Alien\n");

        assertFails(
                REFUSED,
                () -> readWithSettings("tables: {film: {columns: {film_id: [Till, No]}}}"),
                "film.csv has no column No.");
        assertFails(
                USAGE,
                () -> readWithSettings("tables: {film: {columns: {title: [Till, No]}}}"),
                "columns.title",
                "only a key can be composite");
        assertFails(
                USAGE,
                () -> readWithSettings("tables: {film: {constants: {length: long}}}"),
                "constants.length",
                "not a valid length");
        assertFails(
                USAGE,
                () -> readWithSettings("tables: {film: {columns: {title: Till}, constants: {title: Alien}}}"),
                "constants.title",
                "is also under \"columns\"");
    }
}
