package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import dvdw.warehouse.ClasspathResources;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every released warehouse and backup keeps its rows and surrogate keys, and can be loaded further. */
class UpgradeTest {
    private static final String ALL_RELEASES = "dvdw.cli.ReleaseFixture#listAll";
    private static final String MANIFEST = "dvdw-backup.properties";

    @TempDir
    Path home;

    @TempDir
    Path directory;

    @ParameterizedTest
    @MethodSource(ALL_RELEASES)
    void releasedMigrationsAreUnchanged(ReleaseFixture release) throws Exception {
        List<String> actualChecksums = new ArrayList<>();
        for (var file : ClasspathResources.readDirectory("db/migration").entrySet()) {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(file.getValue().getBytes(StandardCharsets.UTF_8));
            actualChecksums.add(HexFormat.of().formatHex(digest) + "  " + file.getKey());
        }

        assertThat(actualChecksums)
                .containsAll(Files.readAllLines(release.directory().resolve("migrations.sha256")));
    }

    @ParameterizedTest
    @MethodSource(ALL_RELEASES)
    void inPlaceUpgradeKeepsEveryRowAndAcceptsFurtherLoads(ReleaseFixture release) throws Exception {
        var cli = new CliRunner(home, release.createDatabase());
        Map<String, List<String>> releasedRows = dumpTables(cli.databaseUrl());

        cli.runSuccessfully("status");

        assertSameRows(cli.databaseUrl(), releasedRows);
        assertNextLoadSucceeds(cli);
    }

    @ParameterizedTest
    @MethodSource(ALL_RELEASES)
    void restoreKeepsEveryRowAndAcceptsFurtherLoads(ReleaseFixture release) throws Exception {
        CliRunner cli = CliRunner.withNewWarehouse(home);

        CliRunner.CommandResult result = cli.runCommand("restore", release.backupFile());

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(result.err()).contains("omitted dvdw.yaml, checks/ and jobs/");
        assertSameRows(cli.databaseUrl(), dumpTables(release.createDatabase()));
        assertNextLoadSucceeds(cli);
    }

    @Test
    void upgradeListsOverwrittenFactsAndRebuildRedatesChangesAfterAMistypedYear() throws Exception {
        var cli = new CliRunner(home, ReleaseFixture.FIRST.createDatabase());
        // What schema version 15 stored for a reused receipt number, and for a change beside a mistyped year.
        executeSql(cli, """
                insert into staging.payment (payment_id, customer_id, staff_id, payment_date, amount, etl_load_time,
                    etl_line, etl_extract_id, etl_batch_id, etl_source_system)
                select 1, 2, 1, '2014-12-01 10:00+00', 7, etl_load_time, 99, etl_extract_id, etl_batch_id, etl_source_system
                from staging.payment where payment_id = 1;
                insert into staging.rental (rental_id, inventory_id, customer_id, staff_id, rental_date, etl_changed_at,
                    etl_load_time, etl_line, etl_extract_id, etl_batch_id, etl_source_system)
                select 99, 1, 1, 1, '2016-01-01 10:00+00', dw.beginning_of_time(), etl_load_time, 99, etl_extract_id, 1,
                    etl_source_system
                from staging.rental where rental_id = 1 and etl_batch_id = 1;
                update etl.batch set as_of = '2016-01-01 10:00+00' where batch_id = 1;
                insert into staging.inventory (inventory_id, film_id, store_id, status, etl_changed_at, etl_load_time,
                    etl_line, etl_extract_id, etl_batch_id, etl_source_system)
                select 1, film_id, store_id, 'lost', '2016-01-01 10:00:00.000001+00', etl_load_time, 99, etl_extract_id, 1,
                    etl_source_system
                from staging.inventory where inventory_id = 1 and etl_batch_id = 1""");

        assertThat(cli.runSuccessfully("rejects", "payment", "--format", "csv"))
                .contains("payment_id=1, payment_date=2014-12-01");
        cli.runSuccessfully("rebuild");

        assertThat(cli.fetchCsvRows("select effective_date::date from dw.dim_copy where status = 'lost'"))
                .containsExactly("2015-01-01");
        assertThat(cli.fetchCsvRows("select date_part('year', today) from analytics.warehouse")
                        .getFirst())
                .startsWith("2015");
    }

    @Test
    void backupOfNewerReleaseIsRefusedWithUpgradeSteps() throws Exception {
        Path backup = editBackup((name, text) -> name.equals(MANIFEST) ? text + "migrations=1,99\n" : text);

        CliRunner.CommandResult result = CliRunner.withNewWarehouse(home).runCommand("restore", backup);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("V99", "a newer dvdw", "install that release");
    }

    /** Only a second JVM has V100, the custom migration, and V99, a later release's that transforms rows. */
    @Test
    void releasedBackupWithCustomMigrationIsLoadedAtItsVersionAndThenMigrated() throws Exception {
        Path migrations = Files.createDirectories(directory.resolve("classes/db/migration"));
        Files.writeString(migrations.resolve("V100__custom.sql"), "create table dw.note (batch_count bigint)");
        Path backup = editBackup((_, text) -> text.replace("schema_version=15", "schema_version=100"));
        assertThat(CliRunner.withNewWarehouse(home)
                        .runCommand("restore", backup)
                        .err())
                .contains("V100", "custom migration");
        // On an empty database V99 precedes V100, so there it has no table to fill.
        Files.writeString(migrations.resolve("V99__later.sql"), """
                do $$ begin
                    if to_regclass('dw.note') is not null then
                        insert into dw.note select count(*) from etl.batch;
                    end if;
                end $$""");
        var cli = new CliRunner(home, TestPostgres.createDatabase());

        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                directory.resolve("classes") + File.pathSeparator + System.getProperty("java.class.path"),
                Dvdw.class.getName()));
        command.addAll(cli.buildArguments("restore", backup));
        Process restore = new ProcessBuilder(command).redirectErrorStream(true).start();

        String output = restore.inputReader().readAllAsString();
        assertThat(restore.waitFor()).as(output).isZero();
        assertThat(fetchValues(cli.databaseUrl(), "select batch_count::text from dw.note"))
                .containsExactly("7");
    }

    @Test
    void failedRestoreOfOlderSchemaChangesNothingAndKeepsOwnObjects() throws Exception {
        CliRunner cli = CliRunner.withNewWarehouse(home);
        // Another order of application makes the backup's schema differ from the warehouse's in any release.
        executeSql(cli, """
                update etl.dvdw_schema_history set installed_rank = -1 where version = '2';
                create table dw.note as select 'kept' as text;
                create view public.revenue as select sum(amount) from dw.fact_payment""");
        Map<String, List<String>> rowsBeforeRestore = dumpTables(cli.databaseUrl());

        assertThat(cli.runCommand("restore", ReleaseFixture.FIRST.backupFile()).err())
                .contains("would drop the view public.revenue", "Nothing was changed");
        assertThat(dumpTables(cli.databaseUrl())).isEqualTo(rowsBeforeRestore);

        executeSql(cli, "drop view public.revenue");
        cli.runSuccessfully("restore", ReleaseFixture.FIRST.backupFile());
        assertThat(cli.fetchCsvRows("select text, (select count(*) from dw.fact_payment) from dw.note"))
                .containsExactly("kept,14");
    }

    private void assertNextLoadSucceeds(CliRunner cli) throws IOException {
        assertThat(cli.runSuccessfully("rejects", "payment"))
                .contains("amount=two")
                .doesNotContain("3,49 EUR");
        String keysQuery = "select customer_key, customer_id, is_inferred, is_deleted from dw.dim_customer"
                + " where customer_id in (1, 4, 8, 10) order by 1";
        List<String> releasedKeys = cli.fetchCsvRows(keysQuery);
        assertThat(releasedKeys).hasSize(6).contains("11,10,true,false", "12,8,false,true");
        assertRebuildKeepsKeys(cli);

        Path export = Files.createDirectory(directory.resolve("day-6"));
        Files.writeString(export.resolve("customer_2015-01-06.csv"), """
                customer_id,store_id,first_name,last_name,email,address_id,active,membership_tier,create_date,last_update
                1,2,Paz,Stanham,paz1@example.com,3,true,gold,2013-10-27,2015-01-06 09:00:00
                10,1,Ida,Late,ida10@example.com,7,true,basic,2015-01-04,2015-01-04 09:00:00
                """);
        Files.writeString(export.resolve("payment_2015-01-06.csv"), """
                payment_id,customer_id,staff_id,rental_id,amount,payment_date,last_update
                13,1,1,,2.00,2015-01-04 10:00:00,2015-01-06 08:00:00
                16,1,1,,4.25,2015-01-06 10:00:00,2015-01-06 10:00:00
                """);
        cli.runSuccessfully("load", export, "--append");

        // The sample data's 39.18, the fixture's 1.50 and 2.00, and the two payments above.
        assertThat(cli.fetchCsvRows("select count(*), sum(amount) from dw.fact_payment"))
                .containsExactly("16,48.93");
        assertThat(cli.fetchCsvRows("select payment_id, customer_key from dw.fact_payment"
                        + " where payment_id in (13, 15, 16) order by 1"))
                .containsExactly("13,1", "15,11", "16,13");
        assertThat(cli.fetchCsvRows(keysQuery)).hasSize(7).contains("11,10,false,false", "13,1,false,false");
        assertThat(cli.runSuccessfully("rejects", "payment")).doesNotContain("amount=two");
        assertThat(cli.runSuccessfully("query", "stores", "--format", "csv").lines())
                .hasSizeGreaterThan(2);
        assertRebuildKeepsKeys(cli);
    }

    private static void assertRebuildKeepsKeys(CliRunner cli) {
        Map<String, List<String>> keys = dumpColumns(
                cli.databaseUrl(),
                "table_schema = 'dw' and column_name ~ '_(key|id)$'" + " and column_name <> 'etl_batch_id'");
        cli.runSuccessfully("rebuild");
        assertSameRows(cli.databaseUrl(), keys);
    }

    private static Map<String, List<String>> dumpTables(String url) {
        return dumpColumns(url, "table_name <> 'dvdw_schema_history' and column_name <> 'migrations_checksum'");
    }

    /** Each table's rows, by the query that selects them. It names the columns, since migrations add others. */
    private static Map<String, List<String>> dumpColumns(String url, String columnCondition) {
        Map<String, List<String>> rowsByQuery = new TreeMap<>();
        try (var database = DSL.using(url)) {
            for (Object query : database.fetchValues("""
                    select format('select row(%%s)::text from %%I.%%I %%s order by 1',
                        string_agg(quote_ident(column_name), ', ' order by ordinal_position), table_schema, table_name,
                        -- Schema version 27 adds the unknown member.
                        case when table_name = 'dim_time' then 'where time_key <> -1' end)
                    from information_schema.columns
                    inner join information_schema.tables using (table_schema, table_name)
                    where table_schema in ('staging', 'etl', 'dw', 'analytics') and table_type = 'BASE TABLE' and %s
                    group by table_schema, table_name""".formatted(columnCondition))) {
                rowsByQuery.put(
                        query.toString(), database.fetch(query.toString()).getValues(0, String.class));
            }
        }
        assertThat(rowsByQuery).hasSizeGreaterThan(10);
        return rowsByQuery;
    }

    private static void assertSameRows(String url, Map<String, List<String>> expectedRowsByQuery) {
        try (var database = DSL.using(url)) {
            expectedRowsByQuery.forEach(
                    (query, expectedRows) -> assertThat(database.fetch(query).getValues(0, String.class))
                            .as(query)
                            .isEqualTo(expectedRows));
        }
    }

    private static List<String> fetchValues(String url, String query) {
        try (var database = DSL.using(url)) {
            return database.fetch(query).getValues(0, String.class);
        }
    }

    private static void executeSql(CliRunner cli, String sql) {
        try (var database = DSL.using(cli.databaseUrl())) {
            database.execute(sql);
        }
    }

    /** Copies the first release's backup, passing each entry's name and text through {@code editEntry}. */
    private Path editBackup(BiFunction<String, String, String> editEntry) throws IOException {
        Path copy = directory.resolve("edited.zip");
        try (var in = new ZipInputStream(Files.newInputStream(ReleaseFixture.FIRST.backupFile()));
                var out = new ZipOutputStream(Files.newOutputStream(copy))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(editEntry.apply(entry.getName(), text).getBytes(StandardCharsets.UTF_8));
            }
        }
        return copy;
    }
}
