package dvdw.lab;

import dvdw.warehouse.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One lab environment for all tests of a run, so that its data sets are built once. */
final class LabEnvironmentExtension implements BeforeAllCallback {
    static final long SEED = Long.getLong("lab.seed", 7);
    static final Course COURSE = Course.readBuiltIn();

    private static final Path HOME = createTemporaryDirectory();
    static final LabEnvironment ENVIRONMENT = new LabEnvironment(new Home(HOME));

    @Override
    public void beforeAll(ExtensionContext context) {
        AutoCloseable cleanUp = () -> {
            ENVIRONMENT.close();
            FileUtils.deleteQuietly(HOME.toFile());
        };
        context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).computeIfAbsent(HOME, home -> cleanUp);
    }

    static GradingResult grade(Lab lab, String answer) {
        return ENVIRONMENT.grade(lab, SEED, new SqlScript("answer.sql", answer));
    }

    private static Path createTemporaryDirectory() {
        try {
            return Files.createTempDirectory("dvdw-test-labs");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
