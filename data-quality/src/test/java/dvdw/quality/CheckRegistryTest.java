package dvdw.quality;

import static dvdw.quality.CheckTestBase.catchUsageError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dvdw.quality.Check.Severity;
import dvdw.quality.CheckRegistry.Deadline;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckRegistryTest {
    private static final String CHECK_TEXT = "-- dimension: drift\n-- severity: warn\n-- advice: Retry.\nselect 1";

    @TempDir
    Path homeDirectory;

    @Test
    void settingsOverrideOnlyTheGivenValues() {
        CheckRegistry registry = readRegistry("{zero_amounts: {threshold: 21}, amount_bounds: {severity: off}}");

        assertThat(List.of(registry.getCheck("zero_amounts"), registry.getCheck("amount_bounds")))
                .extracting(Check::severity, check -> check.threshold().intValueExact())
                .containsExactly(tuple(Severity.BLOCK, 21), tuple(Severity.OFF, 100));
        assertThat(registry.getCheck("fact_keys")).isEqualTo(CheckRegistry.BUILT_IN.getCheck("fact_keys"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {amount_bonds: {severity: off}}    | checks.amount_bonds
            {amount_bounds: {severity: fatal}} | checks.amount_bounds.severity
            {amount_bounds: {threshold: many}} | checks.amount_bounds.threshold
            {amount_bounds: {due: "02:00"}}    | checks.amount_bounds.due
            {load_deadline: {threshold: 1}}    | checks.load_deadline.threshold
            {load_deadline: {due: "25:00"}}    | checks.load_deadline.due
            """)
    void invalidSettingErrorNamesItsLineAndKey(String checksSection, String key) {
        assertThat(catchUsageError(() -> readRegistry(checksSection))).hasMessageContaining("line 1: " + key + " ");
    }

    @Test
    void alertDefaultsToOneHourAfterTheDueTime() {
        assertThat(readRegistry("{}").deadline())
                .isEqualTo(new Deadline(LocalTime.of(2, 0), LocalTime.of(3, 0), false));
        assertThat(readRegistry("{load_deadline: {due: '23:30'}}").deadline())
                .isEqualTo(new Deadline(LocalTime.of(23, 30), LocalTime.of(0, 30), true));
        assertThat(readRegistry("{load_deadline: {alert: '6:00'}}").deadline())
                .isEqualTo(new Deadline(LocalTime.of(2, 0), LocalTime.of(6, 0), true));
    }

    @Test
    void sqlFilesInTheHomeDirectoryAreAddedExceptHiddenOnes() throws IOException {
        writeCheckFile("custom.SQL", CHECK_TEXT);
        writeCheckFile("._custom.sql", "not a check");
        writeCheckFile("README.txt", "not a check");

        CheckRegistry registry = readRegistry("{custom: {severity: block}}");

        assertThat(registry.all()).hasSize(CheckRegistry.BUILT_IN.all().size() + 1);
        assertThat(registry.getCheck("custom").severity()).isEqualTo(Severity.BLOCK);
    }

    @Test
    void customCheckCannotReplaceABuiltInOne() throws IOException {
        writeCheckFile("fact_keys.sql", CHECK_TEXT);

        assertThat(catchUsageError(() -> readRegistry("{}")))
                .hasMessageContaining("fact_keys.sql has the name of another check");
    }

    @Test
    void checkFileMustBeUtf8() throws IOException {
        writeCheckFile("custom.sql", "-- Café.\n" + CHECK_TEXT);

        assertThat(catchUsageError(() -> readRegistry("{}"))).hasMessageContainingAll("custom.sql", "UTF-8");
    }

    @Test
    void filterByNameEnablesADisabledCheckAsAWarning() {
        CheckRegistry registry = readRegistry("{amount_bounds: {severity: off}}");

        assertThat(registry.filterByName(List.of("amount_bounds", "fact_keys")).all())
                .extracting(Check::name, Check::severity)
                .containsExactly(tuple("fact_keys", Severity.BLOCK), tuple("amount_bounds", Severity.WARN));
    }

    @Test
    void unknownNameErrorListsTheChecks() {
        assertThat(catchUsageError(() -> CheckRegistry.BUILT_IN.getCheck("zeros")))
                .hasMessageContainingAll("no check \"zeros\"", "zero_amounts");
    }

    private void writeCheckFile(String fileName, String text) throws IOException {
        Files.writeString(
                Files.createDirectories(homeDirectory.resolve("checks")).resolve(fileName), text, ISO_8859_1);
    }

    private CheckRegistry readRegistry(String checksSection) {
        var home = new Home(homeDirectory);
        try {
            Files.writeString(home.getSettingsFile(), "checks: " + checksSection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return CheckRegistry.from(SettingsFile.of(home, Map.of()));
    }
}
