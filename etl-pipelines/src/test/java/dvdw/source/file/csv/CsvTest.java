package dvdw.source.file.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.ExportFixture;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends ExportFixture {
    private static final String ACTOR_HEADER = "actor_id,first_name,last_name,last_update\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                PAYMENT_HEADER + "1,7,2,76,2.99,2005-06-03 11:30\n2,8,2,,1234.50,2005-06-15 18:00",
                "\ufeffPayment ID;Customer ID;Staff ID;Rental ID;Amount;Payment Date;\r\n"
                        + "1;7;2;76;2,99;03.06.2005 11:30;\r\n2;8;2;NULL;1.234,50;15.06.2005 18:00;\r\n",
                "amount\tpaymentDate\tpaymentId\tcustomerId\tstaffId\trentalId\r"
                        + "$2.99\t6/3/2005 11:30 AM\t1\t7\t2\t76\r$1,234.50\t6/15/2005 6:00 PM\t2\t8\t2\t\\N\r",
                "|payment_id|customer_id|staff_id|rental_id|amount|payment_date|note\n"
                        + "0|1|7|2|76.0|2.99|2005-06-03 13:30+02|\"two\nlines\"\n1|2|8|2||1234.5|38518.75|5\" disc\n",
                "Payments, by amount\nJune 2005\n\n" + PAYMENT_HEADER
                        + ",,,,USD,\n1,7,2,76,2.99,2005-06-03 11:30\n,,,,,\n" + PAYMENT_HEADER
                        + "2,8,2,null,\"1,234.50\",2005-06-15 18:00,\nTotal,,,,1237.49,\n(2 rows)\n"
            })
    void allCsvDialectsYieldTheSamePayments(String text) throws IOException {
        writeFile("payment.csv", text);

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly(PAYMENTS);
        assertThat(result.rejects()).isEmpty();
    }

    @Test
    void totalRowIsSkippedWithAWarningButInvalidKeyIsRejected() throws IOException {
        writeFile("payment.csv", PAYMENT_HEADER + "1,7,2,76,2.99,2005-06-03\nx,8,2,,5,2005-06-15\n,,,,7.99,\n");

        SourceFixture result = readSource();

        assertThat(result.rejects()).containsExactly("3: payment_id x is not a number");
        assertThat(result.warnings()).singleElement().asString().startsWith("payment.csv: line 4 skipped");
    }

    @Test
    void ambiguousDateIsRefusedUnlessASettingOrAnotherFileResolvesIt() throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + "1,Ann,Lee,03/06/2005\n");
        assertRefused(Parameter.DATE_ORDER, "actor.csv", "03/06/2005");
        assertThat(readWithSettings("date_order: month-first").rows())
                .containsExactly("1|Ann|Lee|2005-03-06T00:00:00Z");

        writeFile("language.csv", "language_id,name,last_update\n1,Thai,15/02/2006\n");
        assertThat(readSource().rows()).contains("1|Ann|Lee|2005-06-03T00:00:00Z");

        writeFile("country.csv", "country_id,country,last_update\n1,Peru,02/15/2006\n");
        assertRefused("actor.csv", "03/06/2005");
    }

    @Test
    void mixedDateOrdersAreRefusedUnlessTheOrderIsConfigured() throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + "1,Ann,Lee,13/06/2005\n2,Bo,Ng,06/14/2005\n");

        assertRefused("day first", "06/14/2005");
        assertThat(readWithSettings("date_order: day-first").rejects())
                .containsExactly("3: last_update 06/14/2005 is not a date");
    }

    @Test
    void twoDigitYearMayBeTheFirstField() throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + "1,Ann,Lee,24/03/01\n");

        assertRefused("24/03/01", "year-first");
        assertThat(readWithSettings("date_order: year-first").rows()).containsExactly("1|Ann|Lee|2024-03-01T00:00:00Z");
    }

    @Test
    void ambiguousSeparatorIsInferredFromOtherAmounts() throws IOException {
        String first = PAYMENT_HEADER + "1,7,2,76,1.250,2005-06-03\n";
        writeFile("payment.csv", first);
        assertRefused(Parameter.DECIMAL_SEPARATOR, "1.250");

        writeFile("payment.csv", first + "2,7,2,76,\"2,99\",2005-06-03\n");
        assertThat(readSource().rows().getFirst()).contains("|1250.00|");

        writeFile("payment.csv", first + "2,7,2,76,2.99,2005-06-03\n");
        assertThat(readSource().rows().getFirst()).contains("|1.25|");
    }

    @Test
    void unbalancedQuoteRejectsOnlyItsRow() throws IOException {
        writeFile(
                "actor.csv",
                ACTOR_HEADER + "1,\"Ann,Lee,\n2,Bo,Ng,\n3,Cy\",Fox,\n4,\"Di\",\"O\"\"Neil\\\",\n5,\"Ed,Poe,\n");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("2|Bo|Ng", "3|Cy\"|Fox", "4|Di|O\"Neil\\");
        assertThat(result.rejects())
                .containsExactly("2: has a quote that is not closed", "6: has a quote that is not closed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,\"Ann,Lee,\n2,Bo\",Ng,\n",
                "1,\"Ann,Lee,\n2,Bo,Ng\",\n",
                "1,Ann,\"Lee,\n2,Bo\",Ng,\n",
                "1,\"Ann,Lee\n2,Bo\",Ng\n",
                "1,\"Ann,Lee,\n\n2,Bo\",\"Ng, Jr\",\n"
            })
    void secondUnbalancedQuoteDoesNotMergeRows(String rows) throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + rows);

        SourceFixture result = readSource();

        assertThat(result.rows()).singleElement().asString().startsWith("2|Bo").contains("|Ng");
        assertThat(result.rejects()).containsExactly("2: has a quote that is not closed");
    }

    @Test
    void twoUnclosedQuotesRejectOnlyTheirRows() throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + "1,\"Ann\n2,\"Bo\n3,Cy,Fox,\n");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("3|Cy|Fox");
        assertThat(result.rejects())
                .containsExactly("2: has a quote that is not closed", "3: has a quote that is not closed");
    }

    @Test
    void quotedValueMayBeEmptyOrContainDelimitersAndQuotes() throws IOException {
        writeFile("actor.csv", """
                "actor_id","first_name","last_name"
                "1","Ann, Jr","Lee"
                "2","",
                3,"Cy ""C""\",",Fox,"
                "4","Di"
                """);

        assertThat(readSource().rows()).containsExactly("1|Ann, Jr|Lee", "2", "3|Cy \"C\"|,Fox,", "4|Di");
    }

    @Test
    void nonStandardQuotingAndPaddingDoNotShiftColumns() throws IOException {
        writeFile("actor.csv", """
                actor_id,first_name,last_name
                1, "Ann", "Lee, Jr"
                2,"Bo" ,"Ng"\s
                3,"Cy \\"C\\", Sr","O\\"Neil"
                4,"Di" Di,Fox
                5,="007",  NULL
                """);

        assertThat(readSource().rows())
                .containsExactly("1|Ann|Lee, Jr", "2|Bo|Ng", "3|Cy \"C\", Sr|O\"Neil", "4|\"Di\" Di|Fox", "5|007");
    }

    @Test
    void phoneNumberInScientificNotationIsRejected() throws IOException {
        writeFile("address.csv", "address_id,city_id,phone\n5,463,2.83034E+10\n");

        assertThat(readSource().rejects()).containsExactly("2: phone 2.83034E+10 has lost its last digits");
    }

    @Test
    void concatenatedFilesWithDifferentHeadersAreRefused() throws IOException {
        String first = ACTOR_HEADER + "1,Ann,Lee,\n";
        writeFile("actor.csv", first + "actor_id,last_name,first_name,last_update\n2,Ng,Bo,\n");
        assertRefused("actor.csv, line 3 is a second header");

        writeFile("actor.csv", first + "\ncategory_id,name\n1,Drama\n");
        assertRefused("actor.csv, line 4 is a second header");
    }

    @Test
    void multilineValueMayContainNumbersDelimitersAndQuotes() throws IOException {
        writeFile("address.csv", """
                address_id,address,address2,district,city_id,phone
                1,"Flat 2
                12, High St",,York,300,555
                2,"The ""Mill""
                ""Old"" Lane","a
                b",Leeds,301,556
                """);

        assertThat(readSource().rows())
                .containsExactly(
                        "1|Flat 2\n12, High St|York|300|555", "2|The \"Mill\"\n\"Old\" Lane|a\nb|Leeds|301|556");
    }

    @Test
    void multilineValueBetweenIdColumnsIsOneRow() throws IOException {
        writeFile("customer.csv", "customer_id,store_id,last_name,address_id,active\n7,2,\"Lee\nSmith\",5,1\n");

        assertThat(readSource().rows()).containsExactly("7|2|Lee\nSmith|5|true");
    }

    @Test
    void rentalPeriodIsSplitIntoTwoDates() throws IOException {
        writeFile("rental.csv", """
                rental_id,inventory_id,rental_period,customer_id,staff_id
                1,367,"[""2005-05-24 22:53:30"",""2005-05-26 22:04:30"")",130,2
                2,368,"[""2005-05-25 01:00:00+02"",)",131,2
                3,369,"[2005-05-26,infinity)",132,2
                4,370,empty,133,2
                """);

        SourceFixture result = readSource();

        assertThat(result.rows())
                .containsExactly(
                        "1|2005-05-24T22:53:30Z|367|130|2|2005-05-26T22:04:30Z",
                        "2|2005-05-24T23:00:00Z|368|131|2",
                        "3|2005-05-26T00:00:00Z|369|132|2");
        assertThat(result.rejects()).containsExactly("5: rental_date empty is not a date");
    }

    @Test
    void shiftedAndTruncatedRowsAreRejectedButTrailingCellsMayBeOmitted() throws IOException {
        writeFile(
                "customer.csv",
                "customer_id,first_name,store_id,address_id,last_update,email\n"
                        + "1,Ann, Jr,1,5,2006-02-15,a@b.org\n2,1,5,2006-02-15,b@b.org\n3,Cy,1,5\n"
                        + "4,Di,1,5,,d@b.org\n5,Ed,1,5");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("3|1|Cy|5", "4|1|Di|d@b.org|5");
        assertThat(result.rejects())
                .containsExactly(
                        "2: has 7 values for 6 columns",
                        "3: has 5 values for 6 columns",
                        "6: is truncated at the end of the file");
    }

    @Test
    void unquotedDecimalCommaIsRejectedEvenIfTheLastColumnIsEmpty() throws IOException {
        String header = PAYMENT_HEADER.replace("amount,payment_date", "payment_date,amount,payment_method");
        writeFile("payment.csv", header + "1,7,2,76,2005-06-03,2.99,cash\n2,7,2,76,2005-06-03,4,99,\n");
        assertThat(readSource().rejects()).containsExactly("3: has 8 values for 7 columns");

        writeFile("payment.csv", header + "1,7,2,76,2005-06-03,2.99,cash,\n2,7,2,76,2005-06-03,4.99,card,\n");
        assertThat(readSource().rows()).hasSize(2);
    }

    @Test
    void fileEndingAtTheSpreadsheetRowLimitCausesAWarning() throws IOException {
        writeFile("country.csv", "country_id,country\n" + "1,Peru\n".repeat(65_535));

        assertThat(readSource().warnings()).singleElement().asString().startsWith("country.csv ends at line 65536");
    }

    @Test
    void encodingComesFromTheSettingOrTheByteOrderMark() throws IOException {
        String text = ACTOR_HEADER + "1,龙,成,\n2,Tom,Null,\n";
        Files.writeString(exportDirectory.resolve("actor.csv"), text, Charset.forName("GBK"));
        assertRefused(Parameter.ENCODING, "actor.csv is not UTF-8");
        assertThat(readWithSettings("encoding: GBK").rows()).containsExactly("1|龙|成", "2|Tom|Null");

        Files.writeString(exportDirectory.resolve("actor.csv"), "\ufeff" + text, StandardCharsets.UTF_16LE);
        assertThat(readSource().rows()).containsExactly("1|龙|成", "2|Tom|Null");
    }

    @Test
    void fileWithoutHeaderRequiresConfiguredColumnNames() throws IOException {
        writeFile("staff.tsv", "1\tMike\tHill, Jr\t2\tsecret\n");

        assertRefused("staff.tsv", "no header row", "tables.staff.header");
        assertThat(readWithSettings("tables: {staff: {header: [staff_id, first_name, last_name, store_id, password]}}")
                        .rows())
                .containsExactly("1|Mike|Hill, Jr|2");
        assertFails(
                Failure.Kind.REFUSED,
                () -> readWithSettings("tables: {staff: {header: [staff_id, first_name, store_id]}}"),
                "no row with the 3 columns");
    }

    @Test
    void customTableAndColumnNamesAreMapped() throws IOException {
        writeFile(
                "Sales_2005.csv",
                "No,customer_id,staff_id,rental_id,amount,Net,Paid\n1,7,2,76,3.50,2.99,2005-06-03 13:30\n");

        SourceFixture result = readWithSettings("timezone: Europe/Paris, tables: {payment: {from: sales,"
                + " columns: {payment_id: 'no', amount: net, payment_date: paid}}}");

        assertThat(result.rows()).containsExactly(PAYMENTS[0]);
    }

    @Test
    void missingAndDuplicateColumnsAreReported() throws IOException {
        writeFile("payment.csv", PAYMENT_HEADER.replace("amount", "sum"));
        assertRefused("payment.csv has no column amount", "sum", "tables.payment.columns");

        writeFile("payment.csv", "Amount," + PAYMENT_HEADER);
        assertRefused("two columns that could be amount");
    }

    @Test
    void absentStandardColumnCausesOneWarning() throws IOException {
        writeFile("actor_2024-03-01.csv", "actor_id,first_name,surname\n1,Ann,Lee\n");
        writeFile("actor.csv", "actor_id,first_name,surname\n1,Ann,Lee\n");

        assertThat(readSource().warnings()).containsExactly("actor_2024-03-01.csv has no column last_name.");
    }

    @Test
    void lineAboveTheLengthLimitIsRefused() throws IOException {
        writeFile("actor.csv", ACTOR_HEADER + "x".repeat(InputSizeLimits.MAX_ROW_CHARACTERS + 1));

        assertRefused("over 10 million characters");
    }
}
