package dvdw.source.file.export;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.file.ExportFixture;
import dvdw.source.file.FileSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream.UnicodeExtraFieldPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledIfSystemProperty(named = "sun.jnu.encoding", matches = "ANSI_X3.4-1968", disabledReason = "ASCII file names")
class ZipEntryNamesTest extends ExportFixture {
    enum Declaration {
        NONE,
        UTF8_FLAG,
        UNICODE_PATH_FIELD
    }

    @ParameterizedTest
    @CsvSource({
        "国家, GBK, NONE, 国家",
        "导出/國家, GBK, NONE, 國家",
        // Valid UTF-8 too.
        "影片, GBK, NONE, 影片",
        // The second byte of 誠 is a backslash.
        "国家誠, GBK, NONE, 国家誠",
        "国家, UTF-8, NONE, 国家",
        "Länder, UTF-8, NONE, Länder",
        "La\u0308nder, UTF-8, NONE, Länder",
        "страны, UTF-8, NONE, страны",
        "Länder, IBM437, NONE, Länder",
        "Größen, IBM437, NONE, Größen",
        "国家, UTF-8, UTF8_FLAG, 国家",
        "страны, IBM866, UNICODE_PATH_FIELD, страны"
    })
    void entryIsFoundByItsName(String stem, String charset, Declaration declaration, String sourceName)
            throws IOException {
        Path zip = writeZip("export.zip", stem + ".csv", charset, declaration);
        String yaml = "sources: {shop: {location: '" + zip + "', tables: {country: {from: " + sourceName + "}}}}";

        SourceFixture result = SourceFixture.of(
                FileSource.open(SourceFixture.parseSources(home, yaml, Map.of()).getFirst()));

        assertThat(result.rows()).containsExactly("1|Peru");
    }

    @Test
    void topLevelEntriesHaveTheZipsNameAsTheirContainer() throws IOException {
        Path zip = writeZip("export_2024-03-01.zip", "country.csv", "UTF-8", Declaration.NONE);

        try (InputDirectory directory = InputDirectory.open(zip, "export", _ -> Optional.empty(), path -> path)) {
            assertThat(directory.files().getFirst().containers()).startsWith("export_2024-03-01");
        }
    }

    private Path writeZip(String zipName, String entryName, String charset, Declaration declaration)
            throws IOException {
        Path zip = exportDirectory.resolve(zipName);
        try (var out = new ZipArchiveOutputStream(zip)) {
            out.setEncoding(charset);
            out.setUseLanguageEncodingFlag(declaration == Declaration.UTF8_FLAG);
            if (declaration == Declaration.UNICODE_PATH_FIELD) {
                out.setCreateUnicodeExtraFields(UnicodeExtraFieldPolicy.ALWAYS);
            }
            out.putArchiveEntry(new ZipArchiveEntry(entryName));
            out.write("country_id,country\n1,Peru\n".getBytes(StandardCharsets.UTF_8));
            out.closeArchiveEntry();
        }
        return zip;
    }
}
