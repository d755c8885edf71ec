package dvdw.quality;

import static dvdw.quality.CheckTestBase.catchUsageError;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckFileTest {
    private static final String HEADER = """
            -- Large payments.
            -- dimension: accuracy
            -- severity: block
            -- advice: Call the manager.
            """;

    @Test
    void parsesEveryHeaderField() {
        String text = HEADER + "-- Threshold : 2.5\nselect 1";

        assertThat(parse(text))
                .isEqualTo(new Check(
                        "large",
                        "checks/large.sql",
                        "Large payments.",
                        Check.QualityDimension.ACCURACY,
                        Check.Severity.BLOCK,
                        new BigDecimal("2.5"),
                        "Call the manager.",
                        text));
    }

    @Test
    void summaryAndThresholdHaveDefaults() {
        Check check = parse(HEADER.replace("-- Large payments.\n", "") + "select 1");

        assertThat(check.summary()).isEqualTo("Rows that fail large.");
        assertThat(check.threshold()).isZero();
    }

    @Test
    void adviceContinuesUpToABlankComment() {
        Check check = parse(HEADER + "--   She has the receipt.\n--\n-- A note for maintainers.\nselect 1");

        assertThat(check.advice()).isEqualTo("Call the manager. She has the receipt.");
    }

    @Test
    void commentInsideTheQueryIsNotAHeaderField() {
        assertThat(parse(HEADER + "select 1\n-- severity: off").severity()).isEqualTo(Check.Severity.BLOCK);
    }

    @Test
    void byteOrderMarkAndTrailingSemicolonAreRemoved() {
        String crlfText = (HEADER + "select 'a;'").replace("\n", "\r\n");

        Check check = parse("\uFEFF" + crlfText + "; -- done\r\n");

        assertThat(check.summary()).isEqualTo("Large payments.");
        assertThat(check.query()).isEqualTo(crlfText);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            severity: block           | severity: fatal | severity  | one of block, warn, off
            dimension: accuracy       | dimension: size | dimension | one of completeness, uniqueness
            dimension: accuracy       | ''              | dimension | one of completeness, uniqueness
            advice: Call the manager. | advice:         | advice    | the action to take
            Large payments.           | threshold: -1   | threshold | a non-negative number
            """)
    void invalidHeaderErrorNamesTheFileAndTheKey(String line, String replacement, String key, String expected) {
        assertThat(catchUsageError(() -> parse(HEADER.replace(line, replacement) + "select 1")))
                .hasMessageContainingAll("checks/large.sql", "-- " + key + ": ...", expected);
    }

    @Test
    void thresholdPlaceholderRequiresAThreshold() {
        String text = HEADER + "-- treshold: 50\nselect amount from dw.fact_payment where amount > {threshold}";

        assertThat(catchUsageError(() -> parse(text))).hasMessageContainingAll("large.sql", "-- threshold: ...");
    }

    private static Check parse(String text) {
        return CheckFile.parse("large.sql", "checks/large.sql", text);
    }
}
