package dvdw.source.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.InputDirectory;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** Writes export files into a temporary directory, and reads them as a source. */
public abstract class ExportFixture {
    public static final String PAYMENT_HEADER = "payment_id,customer_id,staff_id,rental_id,amount,payment_date\n";

    /** The two payments of most tests. The second has no rental. */
    public static final String[] PAYMENTS = {"1|7|2|76|2.99|2005-06-03T11:30:00Z", "2|8|2|1234.50|2005-06-15T18:00:00Z"
    };

    @TempDir
    public Path exportDirectory;

    @TempDir
    public Path home;

    public Path writeFile(String name, String text) throws IOException {
        Files.createDirectories(exportDirectory.resolve(name).getParent());
        return Files.writeString(exportDirectory.resolve(name), text);
    }

    public static ExportFile openFile(Path path) {
        try (InputDirectory directory = InputDirectory.open(path, "", _ -> Optional.empty(), file -> file)) {
            return directory.files().getFirst();
        }
    }

    public SourceFixture readSource() {
        return readSource(exportDirectory);
    }

    public static SourceFixture readSource(Path location) {
        return SourceFixture.of(
                FileSource.open(SourceSettings.ofLocation(location.toString(), SourceTables.ALL, SourceFixture.UTC)));
    }

    public SourceFixture readWithSettings(String settings) {
        String yaml = "sources: {shop: {location: '" + exportDirectory + "', " + settings + "}}";
        return SourceFixture.of(
                FileSource.open(SourceFixture.parseSources(home, yaml, Map.of()).getFirst()));
    }

    public static void assertFails(Failure.Kind kind, ThrowingCallable action, String... messageParts) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(kind))
                .hasMessageContainingAll(messageParts);
    }

    public void assertRefused(String... messageParts) {
        assertFails(Failure.Kind.REFUSED, this::readSource, messageParts);
    }

    public void assertRefused(Parameter remedyParameter, String... messageParts) {
        assertRefused(messageParts);
        assertThatThrownBy(this::readSource)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.remedies())
                                .map(Remedy::parameter)
                                .containsExactly(remedyParameter));
    }
}
