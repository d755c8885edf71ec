package dvdw.api.check;

import dvdw.api.load.SourceCatalog;
import dvdw.api.query.ResultSetHandler;
import dvdw.load.LoadSettings;
import dvdw.load.QualityGate;
import dvdw.quality.CheckRegistry;
import dvdw.quality.CheckRunner;
import dvdw.quality.CheckSummary;
import dvdw.settings.Setting;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.List;
import org.jooq.DSLContext;

/** Runs quality checks on the whole warehouse, as it is published. */
public final class CheckService {
    private final CheckRegistry registry;
    private final List<SourceSettings> sources;
    private final Clock clock;

    public CheckService(Setting settingsFile, Clock clock) {
        LoadSettings settings = LoadSettings.from(settingsFile);
        this.registry = settings.qualityGate().checks();
        this.sources = SourceCatalog.from(settingsFile, settings.zone()).declared();
        this.clock = clock;
    }

    /** Throws a {@link Failure} that lists the known checks if there is no check {@code checkName}. */
    public void requireKnownCheck(String checkName) {
        registry.getCheck(checkName);
    }

    /** Runs every enabled check. Only a blocking result fails the run. */
    public CheckRun runAllChecks(Warehouse warehouse) {
        return new CheckRun(runChecks(warehouse, registry), false);
    }

    /** Runs these checks, even disabled ones. A warning fails the run too. */
    public CheckRun runNamedChecks(Warehouse warehouse, List<String> checkNames) {
        return new CheckRun(runChecks(warehouse, registry.filterByName(checkNames)), true);
    }

    /** Streams every row that fails the check. */
    public void listFailedRows(Warehouse warehouse, String checkName, ResultSetHandler handler) {
        warehouse.inReadTransaction(snapshot -> {
            createRunner(snapshot, registry).listFailedRows(registry.getCheck(checkName), handler::handle);
            return true;
        });
    }

    private CheckSummary runChecks(Warehouse warehouse, CheckRegistry checks) {
        return warehouse.inReadTransaction(snapshot -> {
            CheckRunner runner = createRunner(snapshot, checks);
            return runner.runChecks(runner.findAcceptedChecks());
        });
    }

    private CheckRunner createRunner(DSLContext snapshot, CheckRegistry checks) {
        return new QualityGate(checks).createWarehouseRunner(snapshot, sources, clock);
    }
}
