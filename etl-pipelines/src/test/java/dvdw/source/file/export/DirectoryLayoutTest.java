package dvdw.source.file.export;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.ExportFixture;
import dvdw.source.file.FileSource;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryLayoutTest extends ExportFixture {
    private static final String JOB_ID = "20240105-0c1d-4e2f-8a3b-4c5d6e7f8a9b";

    private void writeCountry(String path, String name) throws IOException {
        writeFile(path, "country_id,country\n1," + name + "\n");
    }

    /** Each extract's name and export time, to the second. */
    private static List<String> listExtracts(Path location) {
        try (Source source =
                FileSource.open(SourceSettings.ofLocation(location.toString(), SourceTables.ALL, SourceFixture.UTC))) {
            return source.listExtracts().stream()
                    .map(extract -> extract.name()
                            + extract.label()
                                    .time()
                                    .map(time -> " " + time.toString().substring(0, 19))
                                    .orElse(""))
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2024-03-01/country.csv, 2024-03-01T23:59:59",
        "20240301/country.csv, 2024-03-01T23:59:59",
        "export_2024-03-01/country.csv, 2024-03-01T23:59:59",
        "2024-03-01/unpacked/country.csv, 2024-03-01T23:59:59",
        "2024/03/01/country.csv, 2024-03-01T23:59:59",
        "2024/03/01/18/country.csv, 2024-03-01T18:59:59",
        "2024/02/country.csv, 2024-02-29T23:59:59",
        "2024/country_2024-03-01.csv, 2024-03-01T23:59:59",
        "dt=2024-03-01/country.csv, 2024-03-01T23:59:59",
        "ts=2024-03-01 18%3A30%3A00/country.csv, 2024-03-01T18:30:00",
        "year=2024/month=3/day=1/country.csv, 2024-03-01T23:59:59",
        "country/dt=2024-03-01/part-00000.csv, 2024-03-01T23:59:59",
        "2024-03-01/countries/000000_0, 2024-03-01T23:59:59",
        "country_2024-03-01/data_0_0_0.csv, 2024-03-01T23:59:59",
        "country/2024-03-01.csv, 2024-03-01T23:59:59"
    })
    void directoryDateIsTheExportTime(String path, String expectedTime) throws IOException {
        writeCountry("country.csv", "Baseline");
        writeCountry(path, "Peru");

        assertThat(listExtracts(exportDirectory)).containsExactly("country.csv", path + " " + expectedTime);
    }

    @Test
    void dayHasTheSameNameWithSiblingsAndTheSameTimeWhenLoadedAlone() throws IOException {
        writeCountry("2024/03/09/country.csv", "Peru");
        assertThat(listExtracts(exportDirectory)).containsExactly("2024/03/09/country.csv 2024-03-09T23:59:59");

        writeCountry("2024/03/10/country.csv", "Chile");
        assertThat(listExtracts(exportDirectory))
                .containsExactly(
                        "2024/03/09/country.csv 2024-03-09T23:59:59", "2024/03/10/country.csv 2024-03-10T23:59:59");
        assertThat(listExtracts(exportDirectory.resolve("2024/03/10")))
                .containsExactly("country.csv 2024-03-10T23:59:59");
    }

    @Test
    void partFilesAreOneUndatedExportAndMarkersAreIgnored() throws IOException {
        List<String> parts = List.of(
                "country-00002-of-00004.csv",
                "country-part-00001.csv",
                "country.csv/part-00000-" + JOB_ID + "-c000.csv",
                "country.csv/part-00000-" + JOB_ID.replace('a', 'b') + "-c000.csv");
        for (String part : parts) {
            writeCountry(part, "Peru");
        }
        writeFile("country.csv/part-00001-" + JOB_ID + "-c000.csv", "");
        writeFile("country.csv/_SUCCESS", "");
        writeFile("country.csv/.part-00000.csv.crc", "crc");

        assertThat(listExtracts(exportDirectory)).containsExactlyInAnyOrderElementsOf(parts);
        assertThat(readSource().warnings()).isEmpty();
        assertThat(readSource(exportDirectory.resolve("country.csv")).rows()).hasSize(2);
    }

    @Test
    void otherSubdirectoriesAreSkippedWithAWarning() throws IOException {
        writeCountry("2024-03-01/country.csv", "Peru");
        for (String directory :
                List.of("2023", "2024-03-01/old", "archive/2024-02-01", "backup_2024-02-01", "store1")) {
            writeCountry(directory + "/country.csv", "Outdated");
        }

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("1|Peru");
        assertThat(result.warnings())
                .containsExactly("Skipped, as no known table or format: 2023/country.csv, 2024-03-01/old/, archive/,"
                        + " backup_2024-02-01/, store1/.");
    }

    @ParameterizedTest
    @CsvSource({
        "20240301/country/1.csv, country/dt=2024-03-01/region=north/part-0.csv, region=north/ is not a partition by date",
        "country/part-0.csv, country/_temporary/0/part-1.csv, country/_temporary/ shows that",
        "2024-03-01/country.csv, 20240301/country.csv, which is newer",
        "country/01-03-2024.csv, country/02-02-2024.csv, which is newer"
    })
    void ambiguousLayoutIsRefused(String firstPath, String secondPath, String message) throws IOException {
        writeCountry(firstPath, "Peru");
        writeCountry(secondPath, "Chile");

        assertRefused(message);
    }

    @Test
    void excessiveDepthIsRefused() throws IOException {
        writeCountry("2024-03-01/".repeat(DirectoryWalker.MAX_DEPTH + 1) + "country.csv", "Peru");

        assertRefused("nested over 10 directories deep");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linkToADirectoryIsNotFollowed() throws IOException {
        writeCountry("2024-03-01/country.csv", "Peru");
        Files.createSymbolicLink(exportDirectory.resolve("2024-03-02"), exportDirectory);

        assertThat(readSource().rows()).containsExactly("1|Peru");
        assertThat(readSource().warnings()).singleElement().asString().contains("2024-03-02/");
    }
}
