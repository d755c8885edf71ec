package dvdw.source.file;

import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatPrecedenceTest extends ExportFixture {
    private static final String PERU = "country_id,country\n1,Peru\n";

    @Test
    void copiesInOtherFormatsAreSkippedUnread() throws IOException {
        writeFile("country.csv", PERU);
        writeFile("country.xml", "<l><c country_id='2' country='Chad'/></l>");
        writeFile("country.parquet", "damaged");
        writeFile("country.pdf", "");
        writeFile("settings.xml", "<unclosed>");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("1|Peru");
        assertThat(result.warnings())
                .containsExactly(
                        "Skipped, as another format has the same table and date: country.parquet and 1 more.",
                        "Skipped, as no known table or format: country.pdf, settings.xml.");
    }

    @Test
    void laterExportInAnotherFormatIsRead() throws IOException {
        writeFile("country_2024-03-01.csv", PERU);
        writeFile("country_2024-03-01.xml", "<l><c country_id='1' country='Peru'/></l>");
        writeFile("country_2024-03-02.xml", "<l><c country_id='2' country='Chad'/></l>");
        writeFile("country.xml", "<l><c country_id='3' country='Mali'/></l>");

        assertThat(readSource().rows()).containsExactly("1|Peru", "2|Chad");
    }

    @ParameterizedTest
    @CsvSource({
        "rental.ods, OpenDocument spreadsheet, .xlsx",
        "shop.accdb, Access database, CSV",
        "rental.avro, Avro file, Parquet",
        "rental.pdf, PDF document, CSV",
        "export.7z, 7-Zip archive, Unpack"
    })
    void unsupportedFormatIsNamed(String fileName, String format, String remedy) throws IOException {
        writeFile(fileName, "");

        assertFails(USAGE, this::readSource, fileName, format, remedy);
    }

    @Test
    void unsupportedFileBesideOtherTablesIsAnErrorOnlyIfItsTableIsListed() throws IOException {
        writeFile("country.csv", PERU);
        writeFile("rental.dbf", "");

        assertThat(readSource().warnings()).anyMatch(text -> text.startsWith("rental was not loaded: rental.dbf is a"));
        assertFails(USAGE, () -> readWithSettings("tables: [country, rental]"), "rental.dbf is a dBase");
    }
}
