package dvdw.source.file;

import static dvdw.warehouse.Failure.Kind.REFUSED;
import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class FileSourceTest extends ExportFixture {
    private static String formatCountryCsv(String name) {
        return "country_id,country\n1," + name + "\n";
    }

    @Test
    void exportsAreOrderedOldestFirstAndSkippedFilesAreListed() throws IOException {
        writeFile("Country_2024-10-01.csv", formatCountryCsv("Third"));
        writeFile("countries-20240902.json", "[{\"country_id\": 1, \"country\": \"Second\"}]");
        writeFile("country.csv", formatCountryCsv("First"));
        writeFile("country_codes.csv", formatCountryCsv("Unrelated"));
        writeFile("old/country.csv", formatCountryCsv("Backup"));
        writeFile(".~lock.country.csv#", "");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("1|First", "1|Second", "1|Third");
        assertThat(result.coverage()).containsOnly(new ReadCoverage.Partial());
        assertThat(result.warnings()).containsExactly("Skipped, as no known table or format: country_codes.csv, old/.");
    }

    @Test
    void numberedStoreFilesAreLoadedAndUnmatchedFactFilesAreRefused() throws IOException {
        String header = "payment_id,customer_id,staff_id,rental_id,amount,payment_date\n";
        writeFile("payments_store1_2024-03-01.csv", header + "1,1,1,,1.00,2024-03-01\n");
        writeFile("Store 2 payments 2024-03-01.csv", header + "2,1,1,,2.00,2024-03-01\n");
        writeFile("payment_methods.csv", "payment_id,label\n1,cash\n");
        writeFile("store_1.csv", "store_id\n1\n");
        assertThat(readSource().rows()).hasSize(3);

        writeFile("payment_north.csv", header + "3,1,1,,3.00,2024-03-01\n");
        assertRefused("payment_north.csv has the columns of payment", "payment_store2");
        assertThat(readWithSettings("tables: [payment]").rows()).hasSize(2);
    }

    @Test
    void exportsWithAmbiguousOrderAreRefused() throws IOException {
        Path first = writeFile("country_01-03-2024.csv", formatCountryCsv("Peru"));
        Path second = writeFile("country_02-02-2024.csv", formatCountryCsv("Chile"));
        assertRefused("country_01-03-2024.csv", "country_02-02-2024.csv", "which is newer");

        first = Files.move(first, exportDirectory.resolve("country_01032024.csv"));
        second = Files.move(second, exportDirectory.resolve("country_02022024.csv"));
        assertRefused("which is newer");

        Files.move(first, exportDirectory.resolve("country.csv"));
        Files.move(second, exportDirectory.resolve("country.tsv"));
        assertRefused("country.csv and country.tsv");
    }

    @Test
    void snapshotIsAFullScanAndListedTablesAreRequired() throws IOException {
        writeFile("country.csv", formatCountryCsv("Peru"));

        assertThat(readWithSettings("snapshot: true").coverage()).hasOnlyElementsOfType(ReadCoverage.FullScan.class);
        assertFails(REFUSED, () -> readWithSettings("tables: [country, city]"), "shop", "has no city");
    }

    @Test
    void digestDependsOnContentButNotOnFileName() throws IOException {
        String first = computeDigest(writeFile("country.csv", formatCountryCsv("Peru")));

        assertThat(computeDigest(writeFile("country_2.csv", formatCountryCsv("Peru"))))
                .isEqualTo(first);
        assertThat(computeDigest(writeFile("country.csv", formatCountryCsv("Chile"))))
                .isNotEqualTo(first);
    }

    @Test
    void digestOfTheDefaultSettingsMatchesTheStoredFormat() throws IOException {
        String settings = "TableSettings[sourceName=country, query=Optional.empty, columns={}, header=[],"
                + " options=ReadOptions[zone=UTC, hasOwnZone=false, encoding=UTF-8, dateOrder=Optional.empty,"
                + " decimalMark=Optional.empty, delimiter=Optional.empty, snapshot=Optional.empty, values={},"
                + " softDeletes=SoftDeletes[declared=[], isDisabled=false]]]";

        assertThat(computeDigest(writeFile("country.csv", formatCountryCsv("Peru"))))
                .endsWith("/" + UUID.nameUUIDFromBytes(settings.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void zipIsReadLikeADirectory() throws IOException {
        assertThat(readSource(writeZip("export/country.csv")).rows()).containsExactly("1|Peru");
    }

    @Test
    void zipWithPathTraversalOrInvalidSizeIsRefused() throws IOException {
        assertFails(REFUSED, () -> readSource(writeZip("../country.csv")), "not a valid zip");

        Path zip = writeZip("country.csv");
        byte[] bytes = Files.readAllBytes(zip);
        int declaredSize = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 24;
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(declaredSize, 0xFFFF_0000);
        Files.write(zip, bytes);
        assertFails(REFUSED, () -> readSource(zip), "unpacks to over 4000 MB");

        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(declaredSize, 5);
        Files.write(zip, bytes);
        assertFails(REFUSED, () -> readSource(zip), "not a valid zip");
    }

    @Test
    void locationWithoutTablesIsAUsageError() throws IOException {
        assertFails(USAGE, () -> readSource(exportDirectory.resolve("absent")), "There is no file or directory");

        writeFile("notes.csv", "a,b\n");
        assertFails(USAGE, this::readSource, "contains no table (only notes.csv)", "film_actor");

        writeFile("sakila-data.sql", "insert into actor values (1);");
        assertFails(USAGE, this::readSource, "sakila-data.sql is a database dump", "jdbc:");
    }

    private static String computeDigest(Path file) {
        try (Source source =
                FileSource.open(SourceSettings.ofLocation(file.toString(), SourceTables.ALL, SourceFixture.UTC))) {
            return source.listExtracts().getFirst().digest().orElseThrow();
        }
    }

    private Path writeZip(String entry) throws IOException {
        Path zip = exportDirectory.resolve("export.zip");
        try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(formatCountryCsv("Peru").getBytes(StandardCharsets.UTF_8));
        }
        return zip;
    }
}
