package dvdw.load;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.backup.Backup;
import dvdw.backup.Restore;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackupTest extends WarehouseTestBase {
    private final Path backupFile = fixture.home().directory().resolve("shop.zip");

    @BeforeEach
    void loadAndBackUp() {
        fixture.writeSettings("timezone: Asia/Shanghai");
        load(
                customer(7).with("last_name", "王,\"x\"\n\\.").updatedAt("2024-01-01"),
                customer(7).with("last_name", "王,\"x\"\n\\.").withStore(2).updatedAt("2024-02-01"),
                rental(1, "2024-01-10 00:30").withCustomer(7),
                payment(1, "2024-01-10", "2.99"),
                payment(2, "2024-01-10", "unreadable"));
        new Backup(fixture.createLoader(), fixture.home()).writeTo(backupFile);
    }

    private static List<String> dumpAllTables(WarehouseFixture target) {
        return target
                .fetchRows(
                        "select schemaname || '.' || tablename from pg_tables where schemaname in ('staging', 'etl', 'dw')"
                                + " and tablename not in ('dvdw_schema_history', 'warehouse') order by 1")
                .stream()
                .flatMap(table ->
                        target.fetchRows("select stored::text from " + table + " as stored order by 1").stream())
                .toList();
    }

    @Test
    void restoredWarehouseEqualsTheOriginalBeforeAndAfterTheNextLoad() {
        try (var restored = new WarehouseFixture()) {
            new Restore(restored.createLoader(), restored.home()).readFrom(backupFile);
            assertThat(dumpAllTables(restored)).isEqualTo(dumpAllTables(fixture));
            String indexes = "select indexdef from pg_indexes where schemaname in ('dw', 'staging') order by 1";
            assertThat(restored.fetchRows(indexes)).isNotEmpty().isEqualTo(fixture.fetchRows(indexes));

            List<SourceRowBuilder> nextDay =
                    List.of(customer(8), customer(7).withStore(3).updatedAt("2024-03-01"));
            restored.writeExport(nextDay);
            restored.loadSources(LoadRequest::appending);
            fixture.load(nextDay);
            assertThat(WarehouseDump.dumpWithKeys(restored)).isEqualTo(WarehouseDump.dumpWithKeys(fixture));
        }
    }

    @Test
    void backupAndRestoreRefuseToOverwrite() {
        assertThatThrownBy(() -> new Backup(fixture.createLoader(), fixture.home()).writeTo(backupFile))
                .hasMessageContaining("exists already");
        assertThatThrownBy(() -> new Restore(fixture.createLoader(), fixture.home()).readFrom(backupFile))
                .hasMessageContaining("is in use");
    }

    @Test
    void backupOfAnEmptyWarehouseIsRefused() {
        Path otherFile = backupFile.resolveSibling("other.zip");
        try (var empty = new WarehouseFixture()) {
            assertThatThrownBy(() -> new Backup(empty.createLoader(), empty.home()).writeTo(otherFile))
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(failure.remedies())
                                    .map(Remedy::parameter)
                                    .containsExactly(Parameter.HOME, Parameter.DATABASE_URL));
        }
        assertThat(otherFile).doesNotExist();
    }

    @Test
    void restoreOfATruncatedOrNonBackupFileChangesNothing() throws Exception {
        byte[] bytes = Files.readAllBytes(backupFile);
        Path truncatedFile = Files.write(backupFile.resolveSibling("cut.zip"), Arrays.copyOf(bytes, bytes.length / 2));
        try (var target = new WarehouseFixture()) {
            List<String> before = dumpAllTables(target);

            assertThatThrownBy(() -> new Restore(target.createLoader(), target.home()).readFrom(truncatedFile))
                    .hasMessageContaining("Nothing was changed");
            assertThatThrownBy(() -> new Restore(target.createLoader(), target.home())
                            .readFrom(fixture.getExportDirectory().resolve("rental.csv")))
                    .hasMessageContaining("is not a dvdw backup");
            assertThat(dumpAllTables(target)).isEqualTo(before);
            assertThat(target.home().getSettingsFile()).doesNotExist();
        }
    }
}
