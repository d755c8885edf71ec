package dvdw.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.server.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SchemaUpgradeTest {
    private static final String ADD_COLUMN = "alter table etl.batch add column added integer default 7;";
    private static final String HAS_COLUMN =
            "select count(*) from pg_attribute where attrelid = 'etl.batch'::regclass and attname = 'added'";

    private final String url = TestWarehouses.createDatabaseUrl();

    @Test
    void failedUpgradeRollsBackEveryMigration() throws Exception {
        assertThatThrownBy(() -> upgrade(url, Map.of("V98__a.sql", ADD_COLUMN, "V99__b.sql", "select 1 / 0"), _ -> {}))
                .hasMessageContainingAll("division by zero", "Nothing was changed");

        assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("0");
        upgrade(url, Map.of("V98__a.sql", ADD_COLUMN), _ -> {});
        assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("1");
    }

    @Test
    void killedUpgradeRollsBackEveryMigration() throws Exception {
        var scripts = Map.of("V98__a.sql", ADD_COLUMN, "R__kill.sql", "select pg_terminate_backend(pg_backend_pid())");

        assertThatThrownBy(() -> upgrade(url, scripts, _ -> {})).hasMessageContaining("Nothing was changed");

        assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("0");
        Warehouse.at(url).close();
    }

    @Test
    void releaseMigrationAppliesAfterHigherCustomVersion() throws Exception {
        String custom = "create table dw.note (text text)";
        upgrade(url, Map.of("V100__custom.sql", custom), _ -> {});

        upgrade(url, Map.of("V100__custom.sql", custom, "V98__a.sql", ADD_COLUMN), _ -> {});

        assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("1");
        assertThatThrownBy(() -> upgrade(url, Map.of("V100__custom.sql", custom), _ -> {}))
                .hasMessageContainingAll("V98", "a newer dvdw");
    }

    @Test
    void upgradeWaitsForRunningLoadAndTimesOut() throws Exception {
        try (Connection load = DriverManager.getConnection(url)) {
            JdbcQueries.execute(load, "select pg_advisory_lock(hashtext('dvdw load'))");
            List<String> messages = new ArrayList<>();

            assertThatThrownBy(() -> upgrade(
                            url + "&options=-c%20lock_timeout=50ms", Map.of("V98__a.sql", ADD_COLUMN), messages::add))
                    .hasMessageContaining("Timed out after 50ms waiting for a running load");

            assertThat(messages).last().isEqualTo("Waiting up to 50ms for a running load to finish.");
            assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("0");
        }
    }

    @Test
    void upgradeNamesBlockingReaderAndContinuesWhenItCommits() throws Exception {
        try (Connection reader = DriverManager.getConnection(url + "&ApplicationName=dashboard")) {
            reader.setAutoCommit(false);
            JdbcQueries.execute(reader, "select from dw.fact_rental");
            List<String> messages = new ArrayList<>();

            upgrade(url, Map.of("V98__a.sql", ADD_COLUMN), message -> {
                messages.add(message);
                if (message.startsWith("Waiting")) {
                    Warehouse.dslContext(reader).connection(Connection::commit);
                }
            });

            assertThat(messages).last().asString().contains("Waiting up to 1min", "dashboard");
            assertThat(queryScalar(url, HAS_COLUMN)).isEqualTo("1");
        }
    }

    @Test
    void migrateToReplaysVersionsInTheirOriginalOrder() throws Exception {
        var scripts = new MigrationScripts(new TreeMap<>(Map.of(
                "V1__a.sql", "create table etl.sample (a int)",
                "V2__b.sql", "alter table etl.sample add b int",
                "V3__c.sql", "alter table etl.sample add c int",
                "V100__custom.sql", "alter table etl.sample add custom int",
                "R__view.sql", "create view etl.latest as select c from etl.sample")));
        try (Connection transaction = DriverManager.getConnection(TestPostgres.createDatabase())) {
            transaction.setAutoCommit(false);
            var migrations = new Migrations(transaction, scripts);

            migrations.migrateTo(Migrations.parseVersions("1,100,2"));

            assertThat(migrations.fetchAppliedVersions()).isEqualTo(Migrations.parseVersions("1,100,2"));
            assertThat(Warehouse.dslContext(transaction)
                            .fetch("table etl.sample")
                            .formatCSV())
                    .isEqualTo("a,custom,b\n");
            transaction.rollback();
            assertThat(migrations.fetchAppliedVersions()).isEmpty();
        }
    }

    private static void upgrade(String url, Map<String, String> addedScripts, Consumer<String> onProgress)
            throws SQLException {
        SortedMap<String, String> files = new TreeMap<>(MigrationScripts.CLASS_PATH.files());
        files.putAll(addedScripts);
        try (Connection connection = DriverManager.getConnection(url)) {
            new SchemaUpgrade(connection, new MigrationScripts(files), "test", new OpenOptions(true, onProgress)).run();
        }
    }

    private static String queryScalar(String url, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            return JdbcQueries.queryScalar(connection, query);
        }
    }
}
