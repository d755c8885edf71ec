package dvdw.staging.landing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtractStatisticsTest {
    @ParameterizedTest
    @CsvSource({
        "1 2 9, true",
        "1 2 2, false",
        "1 2 | 5 6 | 7, true",
        "1 2 | | 5, true",
        "5 | 1 2 | 5 6, false",
        "1 2 | 2 3, false",
        "1 | 4 4, false"
    })
    void duplicateKeyIsDetectedWithinAndAcrossSplits(String splits, boolean expectedIncreasing) {
        var total = new ExtractStatistics();
        Stream.of(splits.split("\\|"))
                .map(ExtractStatisticsTest::createStatistics)
                .forEach(total::merge);

        assertThat(total.areKeysStrictlyIncreasing).isEqualTo(expectedIncreasing);
    }

    private static ExtractStatistics createStatistics(String keys) {
        var statistics = new ExtractStatistics();
        Stream.of(keys.split(" "))
                .filter(key -> !key.isEmpty())
                .map(Long::valueOf)
                .forEach(statistics::recordKey);
        return statistics;
    }
}
