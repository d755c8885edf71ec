package dvdw.source.file.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.ExportFixture;
import dvdw.source.file.FileSource;
import dvdw.source.parse.AbsentCell;
import dvdw.source.spi.Extract;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlTest extends ExportFixture {
    private static final String XSI = " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

    @Test
    void valuesMayBeAttributesChildrenOrNested() throws IOException {
        writeFile("payments.xml", """
                <export xmlns="urn:shop"><meta><created>2005-07-01</created></meta><sales count="2">
                  <sale payment_id="1" staff_id="2"><customer id="7"/><rental_id>76</rental_id>
                    <amount currency="USD">2.<!-- c --><![CDATA[99]]></amount>
                    <payment_date>2005-06-03T11:30:00</payment_date><tag n="a"/><tag n="b"/></sale>
                  <sale payment_id="2" staff_id="2"><customer><id>8</id></customer>
                    <payment_date>2005-06-15T18:00:00</payment_date><amount>1234.50</amount></sale>
                </sales></export>""");

        assertThat(readSource().rows()).containsExactly(PAYMENTS);
    }

    @Test
    void singleRecordNeedsNoRepetition() throws IOException {
        writeFile(
                "country.xml",
                "<list><country><country_id>1</country_id><country>A &amp; B</country></country></list>");

        assertThat(readSource().rows()).containsExactly("1|A & B");
    }

    @Test
    void emptyListHasNoRows() throws IOException {
        writeFile("payment.xml", "<dataroot generated='2005-07-01'>\n</dataroot>");

        assertThat(readWithSettings("tables: [payment]").rows()).isEmpty();
    }

    @Test
    void missingElementIsAbsentAndAnEmptyOrNilOneIsNull() throws IOException {
        writeFile("country.xml", "<list" + XSI + """
                ><c country_id="1"><country>NULL</country></c><c country_id="2"/>
                <c country_id="3"><country/></c><c country_id="4"><country xsi:nil="true"/></c></list>""");
        List<Object> names = new ArrayList<>();

        try (Source source = FileSource.open(
                SourceSettings.ofLocation(exportDirectory.toString(), SourceTables.ALL, SourceFixture.UTC))) {
            Extract extract = source.listExtracts().getFirst();
            extract.read(new RowSink() {
                @Override
                public void acceptRow(long line, Object[] cells, Long checksum) {
                    names.add(cells[extract.schema().header().indexOf("country")]);
                }

                @Override
                public void rejectMalformedRow(long line, String reason) {
                    names.add(reason);
                }
            });
        }

        assertThat(names).containsExactly("NULL", AbsentCell.INSTANCE, null, null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<mysqldump" + XSI + """
                ><database name="sakila">
                <table_structure name="country"><field Field="country_id"/><field Field="country"/></table_structure>
                <table_data name="country">
                  <row><field name="country_id">1</field><field name="country">Peru</field></row>
                  <row><field name="country_id">2</field><field name="country" xsi:nil="true"/></row></table_data>
                <table_data name="city">
                  <row><field name="city_id">5</field><field name="city">Lima</field><field name="country_id">1</field></row>
                </table_data><table_data name="actor"></table_data></database></mysqldump>""", """
                <root xmlns:xsd="http://www.w3.org/2001/XMLSchema"><xsd:schema><xsd:element name="Country"/></xsd:schema>
                <dataroot generated="2005-07-01T00:00:00">
                <Country><Country_x0020_ID>1</Country_x0020_ID><Country>Peru</Country></Country>
                <Country><Country_x0020_ID>2</Country_x0020_ID></Country>
                <City><CityID>5</CityID><City>Lima</City><CountryID>1</CountryID></City></dataroot></root>"""})
    void dumpOfMySqlOrAccessSuppliesSeveralTables(String dump) throws IOException {
        writeFile("shop.xml", dump);

        assertThat(readSource().rows()).containsExactlyInAnyOrder("1|Peru", "2", "5|Lima|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-8"})
    void declaredEncodingApplies(String encoding) throws IOException {
        Files.writeString(
                exportDirectory.resolve("country.xml"),
                "<?xml version='1.0' encoding='" + encoding + "'?><l><c country_id='1' country='Perú'/></l>",
                Charset.forName(encoding));

        assertThat(readSource().rows()).containsExactly("1|Perú");
    }

    @Test
    void recordWithTwoValuesOrMarkupIsRejected() throws IOException {
        writeFile("country.xml", """
                <l><c country_id="1"><country>Peru</country><country>Chad</country></c>
                <c country_id="2"><country>Ma<b>l</b>i</country></c>
                <c country_id="3"><country>Togo</country></c></l>""");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("3|Togo");
        assertThat(result.rejects())
                .containsExactly("1: has two values for country", "2: has child elements in its country");
    }

    @Test
    void recordsOfOneTableInTwoListsAreRefused() throws IOException {
        writeFile("country.xml", "<l><old><c country_id='1'/></old><new><c country_id='2'/></new></l>");

        assertRefused("has records of one table in both", "/l/old/c", "/l/new/c");
    }

    @Test
    void unknownColumnsAreListed() throws IOException {
        writeFile("country.xml", "<l><c nr='1' land='Peru'/><c nr='2'/></l>");

        assertRefused("country.xml has no column country_id. It has: nr, land");
    }

    @Test
    void dtdIsIgnoredAndItsEntitiesAreRefused() throws IOException {
        Path external = Files.writeString(home.resolve("external.txt"), "Chad");
        String doctype = "<!DOCTYPE l SYSTEM 'absent.dtd' [<!ENTITY e SYSTEM '" + external.toUri() + "'>]>";
        writeFile("country.xml", doctype + "<l><c country_id='1'><country>Peru</country></c></l>");
        assertThat(readSource().rows()).containsExactly("1|Peru");

        writeFile("country.xml", doctype + "<l><c country_id='1'><country>&e;</country></c></l>");
        assertRefused("country.xml, line 1", "entity of a DTD");
    }

    @Test
    void truncatedOrOversizedDocumentIsRefused() throws IOException {
        writeFile("country.xml", "<l>\n<c country_id='1'/>");
        assertRefused("country.xml, line 2", "truncated");

        writeFile("country.xml", "<a>".repeat(101) + "</a>".repeat(101));
        assertRefused("is nested 100 deep");

        writeFile("country.xml", "<l><c country='" + "x".repeat(10_100_000) + "'/></l>");
        assertRefused("over 10 million characters");

        writeFile("country.xml", "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'/>");
        assertRefused("Excel 2003 XML spreadsheet", ".xlsx");
    }
}
