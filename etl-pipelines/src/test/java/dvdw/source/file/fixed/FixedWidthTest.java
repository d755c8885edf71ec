package dvdw.source.file.fixed;

import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.file.ExportFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWidthTest extends ExportFixture {
    private static final String ACTOR_WIDTHS =
            "tables: {actor: {widths: [3, 5, 5], header: [actor_id, first_name, last_name]}}";

    @ParameterizedTest
    @ValueSource(strings = {"""
        payment_id  customer_id  staff_id  rental_id  amount   payment_date
        ----------  -----------  --------  ---------  -------  -------------------
        1           7            2         76         2.99     2005-06-03 11:30:00
        2           8            2                    1234.50  2005-06-15 18:00:00

        (2 rows affected)
        """, """
        Report by payment date and amount

        Payment ID Customer ID Staff ID Rental ID    Amount         Payment Date
                 1           7        2        76      2.99  2005-06-03 11:30:00
                 2           8        2      NULL  1,234.50  2005-06-15 18:00:00
        """})
    void alignedFileWithAHeaderNeedsNoSettings(String text) throws IOException {
        writeFile("payment.txt", text);

        assertThat(readSource().rows()).containsExactly(PAYMENTS);
    }

    @Test
    void valuesAndNamesMayContainSpaces() throws IOException {
        writeFile("actor.prn", """
                actor_id  first_name       last_name   Stage Name
                1         Maximilian Jo    de la Cruz  Max
                2         Al               Li
                """);

        assertThat(readSource().rows()).containsExactly("1|Maximilian Jo|de la Cruz", "2|Al|Li");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "actor_id first_name last_name\n1        Maximiliana Jones\n",
                "actor_id first_name    last_name\n1        Maximilian Jo Smith\n",
                "   actor_id  last_name\n0  1         Smith\n",
                "actor_id  last_name old\n1         Smith\n",
                "actor_id  last_name\n1\tSmith\n"
            })
    void ambiguousBoundariesNameTheSetting(String text) throws IOException {
        writeFile("actor.txt", text);

        assertRefused("actor.txt looks like fixed-width text", "tables.actor.widths");
    }

    @Test
    void widthsSplitAdjacentValuesByCharactersOrBytes() throws IOException {
        writeFile("actor.dat", "001MariaSmith\n002Zoë  Jones\n003Zoë Jones\n004𠮷    Li\n005Al\n006Al   Li   extra\n");

        SourceFixture result = readWithSettings(ACTOR_WIDTHS);

        assertThat(result.rows()).containsExactly("1|Maria|Smith", "2|Zoë|Jones", "3|Zoë|Jones", "4|𠮷|Li", "5|Al");
        assertThat(result.rejects()).containsExactly("6: has 18 characters, but the widths total 13");
    }

    @Test
    void truncatedLastLineIsRejected() throws IOException {
        writeFile("actor.txt", "001MariaSmith\n002MariaSm");

        assertThat(readWithSettings(ACTOR_WIDTHS).rejects()).containsExactly("2: is truncated at the end of the file");
    }

    @Test
    void widthsMustBePositiveAndMatchTheHeader() {
        assertFails(USAGE, () -> readWithSettings("tables: {actor: {widths: [3, 0]}}"), "widths", "from 1 to");
        assertFails(
                USAGE,
                () -> readWithSettings("tables: {actor: {widths: [3, 4, 5], header: [actor_id, last_name]}}"),
                "lists 3 widths for the 2 names");
    }
}
