package dvdw.api.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsOfTest {
    @ParameterizedTest
    @CsvSource({
        "2024-03-01, 2024-03-01T22:59:59.999999Z",
        // The day on which daylight saving time starts has 23 hours.
        "2024-03-31, 2024-03-31T21:59:59.999999Z",
        "2024-03-01T18:30, 2024-03-01T17:30:00Z",
        "2024-03-01 18:30:05, 2024-03-01T17:30:05Z",
        "2024-03-01T18:30+08:00, 2024-03-01T10:30:00Z",
        "2024-03-01T18:30Z, 2024-03-01T18:30:00Z"
    })
    void textWithoutOffsetIsResolvedInTheBusinessTimeZone(String text, Instant expected) {
        assertThat(AsOf.parse(text).toInstant(ZoneId.of("Europe/Paris"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "yesterday", "2024-02-30", "18:30", "2024-03-01T25:00"})
    void invalidTextIsRejected(String text) {
        assertThatThrownBy(() -> AsOf.parse(text)).isInstanceOf(DateTimeException.class);
    }
}
