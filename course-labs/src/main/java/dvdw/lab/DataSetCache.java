package dvdw.lab;

import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.SourceSelection;
import dvdw.simulator.Simulator;
import dvdw.simulator.model.Plan;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.apache.commons.io.FileUtils;

/** Builds the small simulated warehouses that sandboxes copy. The caller holds the lock of {@link LabServer}. */
final class DataSetCache {
    /** The second data set on which every answer is graded. A student cannot choose a negative seed. */
    static final long SECOND_SEED = -1;

    private static final int RENTAL_COUNT = 4_500;
    private static final int DAY_COUNT = 181;
    private static final String TEMPORARY_DATABASE = "building";

    private final LabServer server;
    private final String labSetupSql = ClasspathResources.readText(DataSetCache.class, "lab_setup.sql");

    /** The suffix of each database name, so that a release with another schema rebuilds its data. */
    private final String versionSuffix =
            "_" + Integer.toHexString((ClasspathResources.readDirectory("db/migration") + labSetupSql).hashCode());

    DataSetCache(LabServer server) {
        this.server = server;
    }

    /** The name of the database with a seed's data. Only the latest student's is cached, to bound disk use. */
    String ensureDataSet(long seed) {
        String name = getDatabaseName(seed);
        if (!server.hasDatabase(name)) {
            if (seed != SECOND_SEED) {
                server.execute("select datname from pg_database where starts_with(datname, 'data_')").stream()
                        .filter(other ->
                                !other.equals(getDatabaseName(SECOND_SEED)) && !other.equals(getEmptyDatabaseName()))
                        .forEach(server::dropDatabase);
            }
            buildDatabase(name, ensureEmptyWarehouse(), warehouse -> loadSimulation(warehouse, seed));
        }
        return name;
    }

    private String getDatabaseName(long seed) {
        return "data_" + (seed == SECOND_SEED ? "second" : seed) + versionSuffix;
    }

    private String getEmptyDatabaseName() {
        return "data_empty" + versionSuffix;
    }

    private String ensureEmptyWarehouse() {
        if (!server.hasDatabase(getEmptyDatabaseName())) {
            buildDatabase(getEmptyDatabaseName(), "template1", _ -> {});
        }
        return getEmptyDatabaseName();
    }

    private interface Populator {
        void populate(Warehouse warehouse) throws IOException;
    }

    /** Builds under a temporary name and renames, so that a killed command leaves no incomplete data set. */
    private void buildDatabase(String name, String template, Populator populator) {
        server.copyDatabase(template, TEMPORARY_DATABASE);
        try (Warehouse warehouse = Warehouse.at(server.getUrl(TEMPORARY_DATABASE))) {
            populator.populate(warehouse);
        } catch (IOException e) {
            throw Failure.failed("The labs' data could not be written to the temporary directory: " + e, e);
        }
        server.execute("alter database " + TEMPORARY_DATABASE + " rename to " + name);
    }

    private void loadSimulation(Warehouse warehouse, long seed) throws IOException {
        Path exportDirectory = Files.createTempDirectory("dvdw-lab");
        try {
            Simulator.inFolder(exportDirectory).create(new Plan(seed, RENTAL_COUNT, DAY_COUNT));
            new LoadService(Clock.systemUTC())
                    .load(warehouse, LoadParameters.of(SourceSelection.of(exportDirectory.toString())));
        } finally {
            FileUtils.deleteQuietly(exportDirectory.toFile());
        }
        warehouse.inWriteTransaction(transaction -> transaction.execute(labSetupSql));
    }
}
