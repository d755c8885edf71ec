package dvdw.source.parse;

import static dvdw.model.Column.Type.EVENT;
import static dvdw.model.Column.Type.ID;
import static dvdw.model.Column.Type.MONEY;
import static dvdw.model.Column.Type.TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.model.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueParserTest {
    private final ValueParser parser = createParser("UTC");

    private static ValueParser createParser(String zone) {
        return new ValueParser("test", new ValueFormat(ZoneId.of(zone), false, Optional.empty(), Optional.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ID      | 76.0                 | 76
            ID      | '76                  | 76
            ID      | ="76"                | 76
            ID      | 1e+05                | 100000
            ID      | 16,049               | 16049
            ID      | -3                   | -3
            ID      | 9223372036854775807  | 9223372036854775807
            INTEGER | 2006.00              | 2006
            MONEY   | 5                    | 5.00
            MONEY   | 2,9                  | 2.90
            MONEY   | .99                  | 0.99
            MONEY   | 2.9900               | 2.99
            MONEY   | 2.9900000000000002   | 2.99
            MONEY   | 20.9899997711        | 20.99
            MONEY   | $1,234.50            | 1234.50
            MONEY   | 1.234,50 €           | 1234.50
            MONEY   | 1 234,5              | 1234.50
            MONEY   | 1'234.50             | 1234.50
            MONEY   | 12,34,567.00         | 1234567.00
            MONEY   | (4.99)               | -4.99
            MONEY   | -$4.99               | -4.99
            MONEY   | ２．９９              | 2.99
            MONEY   | R$ 2,99              | 2.99
            MONEY   | 4,99 EUR             | 4.99
            MONEY   | US$1,234.50          | 1234.50
            MONEY   | $.99 USD             | 0.99
            MONEY   | CHF 1'234.50         | 1234.50
            MONEY   | Rs.99                | 99.00
            MONEY   | R 2,99               | 2.99
            MONEY   | 1 234,50 zł          | 1234.50
            MONEY   | 15元                 | 15.00
            MONEY   | kr 49,-              | 49.00
            MONEY   | Fr. 5.–              | 5.00
            MONEY   | -R$ 2,99             | -2.99
            MONEY   | R$ -2,99             | -2.99
            MONEY   | 2,99- EUR            | -2.99
            MONEY   | 2,99 kr.-            | -2.99
            MONEY   | (2,99 EUR)           | -2.99
            MONEY   | USD (2.99)           | -2.99
            FLAG    | t                    | true
            FLAG    | 1E+00                | true
            FLAG    | 0,00                 | false
            FLAG    | Y                    | true
            FLAG    | FALSE                | false
            FLAG    | 0                    | false
            """)
    void parsesLocalizedAndFormattedValues(Column.Type type, String text, String expected) throws ValueParseException {
        assertThat(parser.parse(type, text)).hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2005-05-24 22:53:30",
                "2005-05-24T22:53:30.000Z",
                "2005-05-25 00:53:30+02",
                "2005-05-24 17:23:30 -0530",
                "2005-05-24 22:53:30 UTC",
                "2005/5/24 22:53:30",
                "2005年5月24日 22:53:30",
                "24.05.2005 22:53:30",
                "5/24/2005 10:53:30 PM",
                "5/24/05, 10:53:30\u202fpm",
                "24-MAY-05 22:53:30",
                "May 24, 2005 10:53:30 PM",
                "Tue, 24 May 2005 22:53:30 GMT",
                "Tuesday, May 24th, 2005 at 10:53:30 PM",
                "Tues 24. May 05, 22:53:30",
                "20050524T225330",
                "38496.95381944",
                "38496,95382",
                "1116975210",
                "1116975210.000",
                "1116975210000000",
                "1116975210000000000",
                "/Date(1116975210000)/",
                "/Date(1116975210000-0530)/",
                "Tue May 24 22:53:30 2005",
                "Wed May 25 00:53:30 CEST 2005",
                "Tue May 24 18:53:30 2005 -0400",
                "Tue May 24 22:53:30 +0000 2005",
                "Wed May 25 2005 00:53:30 GMT+0200 (Central European Summer Time)",
                "2005-05-25T00:53:30+02:00[Europe/Paris]",
                "2005-05-24 16:53:30 -0600 CST",
                "2005-05-25 08:23:30 ACST",
                "2005-05-24 23:53:30 Europe/London",
                "2005/5/24 下午 10:53:30",
                "2005年5月24日 22时53分30秒",
                "2005. 5. 24. 오후 10:53:30",
                "24/05/2005 10:53:30 p.\u00a0m.",
                "24. 5. 2005 22:53:30",
                "May 24 2005  10:53:30:000PM",
                "24/May/2005:22:53:30 +0000",
                "24MAY2005:22:53:30",
                "2005-May-24 22:53:30",
                "2005-05-24-22.53.30.000000",
                "1116975210000"
            })
    void parsesTheSameTimestampInEveryFormat(String text) throws ValueParseException {
        assertThat(parser.parse(EVENT, text)).isEqualTo(Instant.parse("2005-05-24T22:53:30Z"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ID      | 76.5                 | is not an integer
            ID      | 1.23457E+11          | has lost its last digits
            ID      | 9223372036854775808  | is too large
            INTEGER | 3000000000           | is too large
            MONEY   | 4,99 CR              | is not a number
            MONEY   | 4,99 XYZ             | is not a number
            MONEY   | 2€99                 | is not a number
            MONEY   | R-41                 | is not a number
            ID      | EUR5                 | is not a number
            MONEY   | 1,2,3                | is not a number
            MONEY   | 50%                  | is not a number
            MONEY   | 2.995                | has fractions of a cent
            MONEY   | 123456.785           | has fractions of a cent
            MONEY   | 1000000000000        | is too large
            FLAG    | 2                    | is neither true nor false
            TIME    | 49:45.7              | is not a date
            TIME    | 16044                | is not a date
            TIME    | May 2005             | is not a date
            TIME    | 24 May               | is not a date
            TIME    | 24 05 2005           | is not a date
            TIME    | 31 June 2005         | is not a date
            TIME    | 2005-02-29           | is not a date
            TIME    | 2005-05-24 24:00:00  | is not a date
            TIME    | 2005-05-24 23:60:00  | is not a date
            TIME    | 2005-02-30 12:00:00  | is not a date
            TIME    | 2005-05-24 24:10     | is not a date
            TIME    | 2005-05-24 22:5      | is not a date
            TIME    | 2005-05-24 22:53 CST | has an ambiguous zone abbreviation; set timezone to a zone that uses it on that date
            TIME    | 9999-12-31           | is not between the years 1900 and 9998
            """)
    void invalidValueIsRejectedWithItsReason(Column.Type type, String text, String reason) {
        assertThatThrownBy(() -> parser.parse(type, text))
                .isInstanceOf(ValueParseException.class)
                .hasMessage(reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "NULL", "null", "\\N", "NaT", "0000-00-00 00:00:00"})
    void parsesNullMarkersAsNull(String text) throws ValueParseException {
        assertThat(parser.parse(EVENT, text)).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "America/Chicago, 2024-01-10 12:00 CST, 2024-01-10T18:00:00Z",
        "Asia/Shanghai, 2024-01-10 12:00 CST, 2024-01-10T04:00:00Z",
        "America/Chicago, 2024-11-03 01:30 CST, 2024-11-03T07:30:00Z",
        "America/Los_Angeles, 2024-01-10 12:00 PST, 2024-01-10T20:00:00Z",
        "Europe/London, 2024-07-10 12:00 BST, 2024-07-10T11:00:00Z",
        "Asia/Kolkata, 2024-07-10 12:00 IST, 2024-07-10T06:30:00Z"
    })
    void sourceZoneResolvesAnAmbiguousAbbreviation(String zone, String text, Instant expected)
            throws ValueParseException {
        assertThat(createParser(zone).parse(EVENT, text)).isEqualTo(expected);
    }

    @Test
    void parsesFourLetterMonthAbbreviation() throws ValueParseException {
        assertThat(parser.parse(EVENT, "Sept. 3rd, 2005")).isEqualTo(Instant.parse("2005-09-03T00:00:00Z"));
    }

    @Test
    void preservesTextExceptForNulCharacters() throws ValueParseException {
        assertThat(parser.parse(TEXT, " NULL\0 ")).isEqualTo(" NULL ");
    }

    @Test
    void daylightSavingGapAndOverlapUseTheOffsetBeforeTheTransition() throws ValueParseException {
        ValueParser berlin = createParser("Europe/Berlin");

        assertThat(berlin.parse(EVENT, "2024-03-31 02:30")).hasToString("2024-03-31T01:30:00Z");
        assertThat(berlin.parse(EVENT, "2024-10-27 02:30")).hasToString("2024-10-27T00:30:00Z");
    }

    @Property(seed = "5", tries = 500)
    void matchesTheJdkOnIsoTimestampsTruncatedToMicroseconds(
            @ForAll @LongRange(min = -2_000_000_000L, max = 200_000_000_000L) long second,
            @ForAll @IntRange(max = 999_999_999) int nanos,
            @ForAll @IntRange(min = -720, max = 840) int offsetMinutes)
            throws ValueParseException {
        String text = Instant.ofEpochSecond(second, nanos)
                .atOffset(ZoneOffset.ofTotalSeconds(offsetMinutes * 60))
                .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);

        assertThat(parser.parse(EVENT, text)).isEqualTo(Instant.ofEpochSecond(second, nanos / 1000 * 1000));
    }

    @Property(seed = "5", tries = 500)
    void amountsAndIdsRoundTrip(@ForAll @LongRange(min = -99_999_999_999_999L, max = 99_999_999_999_999L) long cents)
            throws ValueParseException {
        BigDecimal amount = BigDecimal.valueOf(cents, 2);

        assertThat(parser.parse(MONEY, amount.toPlainString())).isEqualTo(amount);
        assertThat(parser.parse(MONEY, amount.toPlainString().replace('.', ',')))
                .isEqualTo(amount);
        assertThat(parser.parse(ID, cents + ".0")).isEqualTo(cents);
    }
}
