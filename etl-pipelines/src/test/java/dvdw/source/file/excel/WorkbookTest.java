package dvdw.source.file.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.ss.usermodel.Hyperlink;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest extends WorkbookFixture {
    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "inline text", "1904", "xls"})
    void allWorkbookFormatsYieldTheSamePayments(String kind) throws IOException {
        Workbook workbook = switch (kind) {
            case "xls" -> new HSSFWorkbook();
            case "inline text" -> new SXSSFWorkbook();
            default -> new XSSFWorkbook();
        };
        if (kind.equals("1904")) {
            ((XSSFWorkbook) workbook).getCTWorkbook().getWorkbookPr().setDate1904(true);
        }
        addRow(workbook.createSheet("Summary"), "Amount", 1237.49);
        Sheet sheet = workbook.createSheet("Sheet1");
        addRow(sheet, "Payments in June");
        addRow(sheet, HEADER);
        addRow(sheet, 1, 7, 2, "76", 2.9900000000000002, LocalDateTime.parse("2005-06-03T11:30"));
        addRow(sheet, 2, 8, 2, null, 1234.5, kind.equals("1904") ? 37056.75 : 38518.75);
        addRow(sheet, "Total", null, null, null, "=SUM(E3:E4)");
        writeWorkbook(kind.equals("xls") ? "Payment.xls" : "Payment.xlsx", workbook);

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly(PAYMENTS);
        assertThat(result.rejects()).isEmpty();
    }

    @Test
    void datedWorkbooksWithASheetPerTableAreReadOldestFirst() throws IOException {
        for (String week : new String[] {"2024-03-11", "2024-03-04"}) {
            Workbook workbook = new XSSFWorkbook();
            Sheet staff = workbook.createSheet("Staff");
            addRow(staff, "staff_id", "first_name", "last_name", "store_id", "active");
            addRow(staff, 1, "Ann", "NULL", week.endsWith("04") ? 1 : 2, true);
            Sheet address = workbook.createSheet("address");
            addRow(address, "address_id", "address", "address2", "district", "city_id", "postal_code", "phone");
            addRow(address, 5, "1 High St_x000A_Leeds", "NULL", null, 3, 2134, 14033335568L);
            setFormat(address.getRow(1).getCell(5), "00000");
            writeWorkbook("roster_" + week + ".xlsx", workbook);
        }

        assertThat(readSource().rows())
                .containsExactly(
                        "5|1 High St\nLeeds|3|02134|14033335568",
                        "5|1 High St\nLeeds|3|02134|14033335568",
                        "1|Ann|NULL|1|true",
                        "1|Ann|NULL|2|true");
    }

    @Test
    void formulaRequiresASavedResult() throws IOException {
        Workbook workbook = new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("payment");
        addRow(sheet, HEADER);
        addRow(sheet, 1, 7, 2, 76, "=3-0.01", "2005-06-03 11:30");
        workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
        addRow(sheet, 2, 7, 2, "=70+6", 2.99, "2005-06-03 11:30");
        addRow(sheet, 3, 7, 2, 76, 1.234, "2005-06-03 11:30");
        writeWorkbook("shop.xlsx", workbook);

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly(PAYMENTS[0]);
        assertThat(result.rejects())
                .containsExactly(
                        "3: rental_id #FORMULA WITH NO SAVED VALUE is a spreadsheet error value",
                        "4: amount 1.2340 has fractions of a cent");
    }

    @Test
    void datesWithSwappedDayAndMonthAreRefused() throws IOException {
        writePaymentsWithDates(LocalDateTime.parse("2005-03-06T11:30"), "15/06/2005 18:00");
        assertRefused("sheet payment: payment_date", "2005-03-06 in line 2", "\"15/06/2005\" in line 3", "swapped");

        writePaymentsWithDates(
                LocalDateTime.parse("2005-06-03T11:30"), "15/06/2005", LocalDateTime.parse("2005-06-20T09:00"));
        assertThat(readSource().rows()).hasSize(3).startsWith(PAYMENTS[0]);
    }

    private void writePaymentsWithDates(Object... dates) throws IOException {
        Workbook workbook = new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("payment");
        addRow(sheet, HEADER);
        for (Object date : dates) {
            addRow(sheet, sheet.getLastRowNum() + 1, 7, 2, 76, 2.99, date);
        }
        writeWorkbook("shop.xlsx", workbook);
    }

    @Test
    void sharedStringsAreResolvedAcrossBlocks() throws IOException {
        Workbook workbook = new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("country");
        addRow(sheet, "country_id", "country");
        IntStream.range(0, 2100).forEach(id -> addRow(sheet, id, "Land " + id));
        writeWorkbook("shop.xlsx", workbook);

        assertThat(readSource().rows())
                .isEqualTo(IntStream.range(0, 2100)
                        .mapToObj(id -> id + "|Land " + id)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stringsAndHyperlinksMayExceedTheJdkEntityLimit(boolean isInline) throws IOException {
        String name = "&".repeat(50);
        Workbook workbook = isInline ? new SXSSFWorkbook() : new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("country");
        addRow(sheet, "country_id", "country");
        IntStream.range(0, 2100).forEach(id -> {
            addRow(sheet, id, name + id);
            Hyperlink link = workbook.getCreationHelper().createHyperlink(HyperlinkType.URL);
            link.setAddress("https://example.org/?" + name + id);
            sheet.getRow(id + 1).getCell(1).setHyperlink(link);
        });
        writeWorkbook("shop.xlsx", workbook);

        assertThat(readSource().rows()).hasSize(2100).endsWith("2099|" + name + 2099);
    }

    @Test
    void highlyCompressibleSheetIsReadWithoutChangingJvmSettings() throws IOException {
        writeCountryWorkbook();
        rewriteSheetXml("shop.xlsx", UTF_8, xml -> xml.replace("</sheetData>", " ".repeat(5_000_000) + "</sheetData>"));
        assertThat(Files.size(exportDirectory.resolve("shop.xlsx"))).isLessThan(5_000_000 / 100);

        assertThat(readSource().rows()).containsExactly("1|Peru");

        assertThat(ZipSecureFile.getMinInflateRatio()).as("POI's default").isEqualTo(0.01);
        assertThat(System.getProperties().stringPropertyNames()).noneMatch(name -> name.startsWith("jdk.xml."));
    }

    @ParameterizedTest
    @CsvSource({"xl/worksheets/sheet1.xml, 4001", "xl/sharedStrings.xml, 151", "xl/_rels/workbook.xml.rels, 6"})
    void partAboveItsSizeLimitIsRefused(String partName, long megabytes) throws IOException {
        writeCountryWorkbook();

        setDeclaredSize(partName, megabytes << 20);

        assertRefused("shop.xlsx is too large");
    }

    @Test
    void partIsNotReadBeyondItsDeclaredSize() throws IOException {
        writeCountryWorkbook();

        setDeclaredSize("xl/sharedStrings.xml", 100);

        assertRefused("shop.xlsx", "damaged");
    }

    @Test
    void entityDeclarationIsNotExpanded() throws IOException {
        writeCountryWorkbook();

        rewritePart(
                "shop.xlsx",
                "xl/sharedStrings.xml",
                UTF_8,
                xml -> xml.replace("<sst", "<!DOCTYPE sst [<!ENTITY name 'Chile'>]><sst")
                        .replace("Peru", "&name;"));

        assertRefused("shop.xlsx", "damaged");
    }

    @Test
    void strictOoxmlRelationshipsAreResolved() throws IOException {
        writeCountryWorkbook();
        for (String partName : List.of("_rels/.rels", "xl/_rels/workbook.xml.rels", "xl/workbook.xml")) {
            rewritePart(
                    "shop.xlsx",
                    partName,
                    UTF_8,
                    xml -> xml.replace(
                            "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"));
        }

        assertThat(readSource().rows()).containsExactly("1|Peru");
    }

    private void writeCountryWorkbook() throws IOException {
        Workbook workbook = new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("country");
        addRow(sheet, "country_id", "country");
        addRow(sheet, 1, "Peru");
        writeWorkbook("shop.xlsx", workbook);
    }

    /** Overwrites the uncompressed size in the zip's central directory, which is 22 bytes before the entry's name. */
    private void setDeclaredSize(String partName, long size) throws IOException {
        Path file = exportDirectory.resolve("shop.xlsx");
        byte[] bytes = Files.readAllBytes(file);
        int nameOffset = new String(bytes, ISO_8859_1).lastIndexOf(partName);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(nameOffset - 22, (int) size);
        Files.write(file, bytes);
    }

    @Test
    void damagedWorkbookIsRefused() throws IOException {
        Workbook workbook = new XSSFWorkbook();
        addRow(workbook.createSheet("payment"), HEADER);
        writeWorkbook("shop.xlsx", workbook);
        byte[] bytes = Files.readAllBytes(exportDirectory.resolve("shop.xlsx"));
        Files.write(exportDirectory.resolve("shop.xlsx"), Arrays.copyOf(bytes, bytes.length / 2));
        assertRefused("shop.xlsx", "damaged");

        writeFile("shop.xlsx", "<html>Please log in</html>");
        assertRefused("shop.xlsx is not an Excel workbook");
    }
}
