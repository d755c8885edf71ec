package dvdw.cli.command;

import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Home;
import dvdw.warehouse.OpenOptions;
import dvdw.warehouse.Warehouse;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The base class of commands: the home, the warehouse and the two output streams. */
public abstract class WarehouseCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--home",
            order = 100,
            paramLabel = "DIR",
            defaultValue = "${env:DVDW_HOME:-dvdw-home}",
            description =
                    "Contains dvdw.yaml, the embedded database, logs and reports. Default: DVDW_HOME, else ./dvdw-home.")
    private Path homeDirectory = Path.of("");

    @Option(
            names = "--db",
            order = 101,
            paramLabel = "JDBC_URL",
            description = "A PostgreSQL 15 or newer to use instead of the embedded one. Default: DVDW_DB.")
    private @Nullable String databaseUrl = System.getenv("DVDW_DB");

    public Home getHome() {
        return new Home(homeDirectory);
    }

    /** Fails if no warehouse exists, so that a mistyped {@code --home} or {@code --db} is left unchanged. */
    protected Warehouse openWarehouse() {
        return openWarehouse(new OpenOptions(false, getErr()::println));
    }

    protected Warehouse openOrCreateWarehouse() {
        return openWarehouse(new OpenOptions(true, getErr()::println));
    }

    private Warehouse openWarehouse(OpenOptions options) {
        return databaseUrl == null ? Warehouse.in(getHome(), options) : Warehouse.at(databaseUrl, options);
    }

    /** The home's dvdw.yaml, with this process's environment variables. */
    public Setting readSettings() {
        return SettingsFile.of(getHome(), System.getenv());
    }

    protected PrintWriter getOut() {
        return spec.commandLine().getOut();
    }

    protected PrintWriter getErr() {
        return spec.commandLine().getErr();
    }
}
