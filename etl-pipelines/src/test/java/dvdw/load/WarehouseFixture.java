package dvdw.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.opencsv.CSVWriter;
import dvdw.extract.SourceTables;
import dvdw.model.SourceTable;
import dvdw.server.TestPostgres;
import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import dvdw.warehouse.Home;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;

/** A new warehouse on real PostgreSQL, and a directory of CSV files that a test rewrites and loads. */
public final class WarehouseFixture implements AutoCloseable {
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2025-06-01T02:00:00Z"), ZoneOffset.UTC);

    private final Warehouse warehouse = TestWarehouses.open();
    private final Home home;

    public WarehouseFixture() {
        try {
            home = new Home(Files.createTempDirectory("dvdw-test"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public Home home() {
        return home;
    }

    /** The export directory. Its location in dvdw.yaml is {@code export}. */
    public Path getExportDirectory() {
        return home.directory().resolve("export");
    }

    /** Writes dvdw.yaml. If it declares sources, they are loaded instead of the export directory. */
    public void writeSettings(String yaml) {
        try {
            Files.writeString(home.getSettingsFile(), yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the export with these rows, and loads it. */
    public LoadResult load(SourceRowBuilder... rows) {
        return load(List.of(rows));
    }

    public LoadResult load(List<SourceRowBuilder> rows) {
        writeExport(rows);
        return loadSources(UnaryOperator.identity());
    }

    public void writeExport(List<SourceRowBuilder> rows) {
        try {
            FileUtils.deleteDirectory(getExportDirectory().toFile());
            Files.createDirectories(getExportDirectory());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows.stream()
                .collect(groupingBy(SourceRowBuilder::table))
                .forEach((table, tableRows) -> writeCsv(table.name() + ".csv", table, tableRows));
    }

    /** Adds one file to the export. */
    public void writeCsv(String name, SourceTable table, List<SourceRowBuilder> rows) {
        try (var csv = new CSVWriter(Files.newBufferedWriter(
                Files.createDirectories(getExportDirectory()).resolve(name)))) {
            csv.writeNext(SourceRowBuilder.listColumnNames(table).toArray(String[]::new), false);
            rows.forEach(row -> csv.writeNext(row.listCells().toArray(String[]::new), false));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a file at {@code path}, relative to the home directory. */
    public Path writeFile(String path, String content) {
        try {
            Path file = home.directory().resolve(path);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Appends a source directory, whose {@code path} is relative to the home directory. */
    public LoadResult loadDirectory(String path, UnaryOperator<LoadRequest> customizer) {
        Loader loader = createLoader();
        var source = SourceSettings.ofLocation(
                home.directory().resolve(path).toString(),
                SourceTables.ALL,
                loader.settings().zone());
        return loader.load(customizer.apply(LoadRequest.of(List.of(source)).appending()));
    }

    /** Loads the current state of the sources. */
    public LoadResult loadSources(UnaryOperator<LoadRequest> customizer) {
        Loader loader = createLoader();
        List<SourceSettings> sources = SourceSettings.parseDeclared(
                readSettings().get("sources"),
                SourceTables.ALL,
                loader.settings().zone());
        if (sources.isEmpty()) {
            sources = List.of(SourceSettings.ofLocation(
                    getExportDirectory().toString(),
                    SourceTables.ALL,
                    loader.settings().zone()));
        }
        return loader.load(customizer.apply(LoadRequest.of(sources)));
    }

    public Loader createLoader() {
        return new Loader(warehouse, RentalStar.MODEL, LoadSettings.from(readSettings()), CLOCK, LoadListener.SILENT);
    }

    private Setting readSettings() {
        return SettingsFile.of(home, Map.of());
    }

    /** A query's rows, each as its values joined by " | ". Times are in the warehouse's zone; null is "null". */
    public List<String> fetchRows(String query) {
        return warehouse.inReadTransaction(snapshot -> snapshot.fetch(query)
                .map(row -> row.intoList().stream().map(String::valueOf).collect(joining(" | "))));
    }

    @Override
    public void close() {
        warehouse.close();
        TestPostgres.dropDatabase(warehouse.url());
        FileUtils.deleteQuietly(home.directory().toFile());
    }
}
