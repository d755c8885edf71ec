package dvdw.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServerHandleTest {
    @TempDir
    Path directory;

    @Test
    void incompatibleDataDirectoryIsAFailureWithTheHomeRemedy() throws Exception {
        var home = new Home(directory);
        Path dataDirectory = Files.createDirectories(home.serverDirectory().resolve("data"));
        Files.writeString(dataDirectory.resolve("PG_VERSION"), "17\n");

        Failure failure = catchThrowableOfType(Failure.class, () -> Warehouse.in(home));

        assertThat(failure).hasMessageContainingAll("PostgreSQL 17", "dvdw backup");
        assertThat(failure.kind()).isEqualTo(Failure.Kind.FAILED);
        assertThat(failure.remedies()).map(Remedy::parameter).containsExactly(Parameter.HOME);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void initdbFailureSuggestsAnExternalServerOnlyForAWarehouse() throws Exception {
        var home = new Home(directory);
        // initdb refuses a data directory that is a dangling symbolic link.
        Files.createSymbolicLink(
                Files.createDirectories(home.serverDirectory()).resolve("data.new"), directory.resolve("missing"));

        Failure warehouseFailure = catchThrowableOfType(Failure.class, () -> Warehouse.in(home));
        Failure serverFailure = catchThrowableOfType(Failure.class, () -> ServerHandle.open(home.serverDirectory()));

        assertThat(warehouseFailure.remedies()).map(Remedy::parameter).containsExactly(Parameter.DATABASE_URL);
        assertThat(serverFailure).hasMessageContaining("could not be created");
        assertThat(serverFailure.remedies()).isEmpty();
    }

    @Test
    void warehouseClassLinksWithoutTheOptionalServerModule() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("warehouse-server")) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
        }
        try (var loader = new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> loader.loadClass("dvdw.server.ServerException"))
                    .isInstanceOf(ClassNotFoundException.class);
            assertThat(Class.forName(Warehouse.class.getName(), true, loader).getClassLoader())
                    .isSameAs(loader);
        }
    }
}
