package dvdw.warehouse;

import dvdw.server.TestPostgres;

/** Empty warehouses for tests. Copying a migrated one is much quicker than migrating each. */
public final class TestWarehouses {
    private static final String TEMPLATE = TestPostgres.createDatabase();

    static {
        Warehouse.at(TEMPLATE).close();
    }

    private TestWarehouses() {}

    public static String createDatabaseUrl() {
        return TestPostgres.copyDatabase(TEMPLATE);
    }

    public static Warehouse open() {
        return Warehouse.at(createDatabaseUrl());
    }
}
