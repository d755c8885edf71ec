package dvdw.load;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.staging.TableLoadResult;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a new warehouse, and then asserts that a rebuild changes nothing, including surrogate keys. */
public abstract class WarehouseTestBase {
    protected static final String PAYMENT_HEADER = "payment_id,customer_id,staff_id,rental_id,amount,payment_date";
    protected static final String RENTAL_HEADER = "rental_id,rental_date,inventory_id,customer_id,staff_id,return_date";

    protected final WarehouseFixture fixture = new WarehouseFixture();

    @AfterEach
    void assertRebuildChangesNothing() {
        try (fixture) {
            List<String> dumpBeforeRebuild = WarehouseDump.dumpWithKeys(fixture);
            fixture.createLoader().rebuild();
            assertThat(WarehouseDump.dumpWithKeys(fixture)).isEqualTo(dumpBeforeRebuild);
        }
    }

    protected LoadResult load(SourceRowBuilder... rows) {
        return fixture.load(rows);
    }

    /** Writes one file, at {@code path} relative to the home directory, and loads its directory. */
    protected LoadResult loadFile(String path, String... lines) {
        writeFile(path, lines);
        return fixture.loadDirectory(path.substring(0, path.lastIndexOf('/')), request -> request);
    }

    protected void writeFile(String path, String... lines) {
        fixture.writeFile(path, String.join("\n", lines) + "\n");
    }

    /** Declares the directory {@code export} with these settings, and loads it. */
    protected LoadResult loadWithSettings(String sourceSettings) {
        fixture.writeSettings("sources: {shop: {location: export, " + sourceSettings + "}}");
        return fixture.loadSources(request -> request);
    }

    /** The number of payments and their revenue. */
    protected String fetchRevenue() {
        return fetchRows("select count(*), sum(revenue) from dw.fact_payment").getFirst();
    }

    protected List<String> fetchRows(String query) {
        return fixture.fetchRows(query);
    }

    /** Each version of a customer as "effective_date | columns". */
    protected List<String> fetchCustomerVersions(long customerId, String columns) {
        return fetchRows("select to_char(effective_date, 'YYYY-MM-DD HH24:MI'), " + columns
                + " from dw.dim_customer where customer_id = " + customerId + " order by version");
    }

    /** For each rental in order of id, {@code columns} of the dimension row that it references. */
    protected List<String> fetchRentalDimension(String dimension, String columns) {
        return fetchRows("select " + columns + " from dw.fact_rental inner join dw.dim_" + dimension + " using ("
                + dimension + "_key) order by rental_id");
    }

    /** A table's counts as "read, loaded, unchanged, rejected, deleted". */
    protected static List<Long> getRowCounts(LoadResult result, String table) {
        TableLoadResult load = result.tables().stream()
                .filter(candidate -> candidate.table().equals(table))
                .findAny()
                .orElseThrow();
        return List.of(load.read(), load.loaded(), load.unchanged(), load.rejected(), load.deleted());
    }
}
