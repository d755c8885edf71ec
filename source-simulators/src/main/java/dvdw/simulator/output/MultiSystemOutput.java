package dvdw.simulator.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.output.DatabaseStepWriter.Schema;
import dvdw.simulator.scenario.OutputType;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.ServerHandle;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The five source systems, stored in a home: two databases in its embedded server, and files in a directory. */
public record MultiSystemOutput(Home home) implements SimulationOutput {
    private static final String POS_DATABASE = "sim_pos";
    private static final String INVENTORY_DATABASE = "sim_inventory";
    private static final List<SakilaTable> CATALOGUE_TABLES = List.of(
            SakilaTable.FILM,
            SakilaTable.FILM_ACTOR,
            SakilaTable.FILM_CATEGORY,
            SakilaTable.CATEGORY,
            SakilaTable.LANGUAGE,
            SakilaTable.ACTOR);

    /** A handle on the started systems. The variables contain credentials: never log them. */
    public static final class RunningSystems implements AutoCloseable {
        private final ServerHandle server;
        private final FeedServer feed;

        private RunningSystems(ServerHandle server, FeedServer feed) {
            this.server = server;
            this.feed = feed;
        }

        /** The environment variables that the home's dvdw.yaml references. */
        public Map<String, String> getVariables() {
            return new TreeMap<>(Map.of(
                    "SIM_POS_URL", server.ensureDatabase(POS_DATABASE),
                    "SIM_INVENTORY_URL", server.ensureDatabase(INVENTORY_DATABASE),
                    "SIM_CUSTOMERS_URL", feed.getUrl(),
                    "SIM_CUSTOMERS_TOKEN", feed.getToken()));
        }

        @Override
        public void close() {
            feed.close();
            server.close();
        }
    }

    public RunningSystems startSystems(Supplier<SimulationManifest> manifestSupplier) {
        ServerHandle server = ServerHandle.open(home.serverDirectory());
        try {
            return new RunningSystems(server, new FeedServer(getDirectory().resolve("customers"), manifestSupplier));
        } catch (IOException e) {
            server.close();
            throw Failure.failed("The simulated customer feed could not start: " + e, e);
        }
    }

    @Override
    public OutputType getType() {
        return OutputType.MULTI_SYSTEM;
    }

    @Override
    public Optional<String> readManifest() throws IOException {
        return new SimulationDirectory(getDirectory()).readManifest();
    }

    @Override
    public WriteLock acquireLock() throws IOException {
        if (readManifest().isEmpty() && Files.exists(home.getSettingsFile())) {
            throw Failure.usage(home.getSettingsFile() + " was not written by the simulator. Nothing was changed.")
                    .withRemedy("Simulate in another home", Parameter.HOME);
        }
        home.create();
        return new SimulationDirectory(getDirectory()).acquireLock(this::openWriter);
    }

    private Path getDirectory() {
        return home.directory().resolve("simulation");
    }

    private StepWriter openWriter(SimulationStep step, KeyFormat keyFormat) throws IOException, SQLException {
        if (!Files.exists(home.getSettingsFile())) {
            Files.writeString(
                    home.getSettingsFile(), ClasspathResources.readText(MultiSystemOutput.class, "dvdw.yaml"));
        }
        moveCategoryFiles("mislaid", "films");
        var systems = new RoutingStepWriter(step, ServerHandle.open(home.serverDirectory()));
        try {
            systems.openWriters(keyFormat);
            return systems;
        } catch (IOException | SQLException | RuntimeException e) {
            systems.close();
            throw e;
        }
    }

    private void moveCategoryFiles(String from, String to) throws IOException {
        if (Files.isDirectory(getDirectory().resolve(from))) {
            try (var files =
                    Files.newDirectoryStream(getDirectory().resolve(from), SakilaTable.FILM_CATEGORY + "_*.csv")) {
                for (Path file : files) {
                    Path target =
                            Files.createDirectories(getDirectory().resolve(to)).resolve(file.getFileName());
                    Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    @Override
    public String toString() {
        return home.directory().toString();
    }

    /** Routes each row to the writer of the system that owns its table. */
    private final class RoutingStepWriter implements StepWriter {
        private final SimulationStep step;
        private final ServerHandle server;
        private final List<StepWriter> writers = new ArrayList<>();
        private final Map<SakilaTable, StepWriter> writersByTable = new EnumMap<>(SakilaTable.class);

        RoutingStepWriter(SimulationStep step, ServerHandle server) {
            this.step = step;
            this.server = server;
        }

        void openWriters(KeyFormat keyFormat) throws IOException, SQLException {
            registerWriter(
                    new DatabaseStepWriter(server.ensureDatabase(POS_DATABASE), Schema.POS, step, keyFormat),
                    List.of(SakilaTable.RENTAL, SakilaTable.PAYMENT));
            registerWriter(
                    new DatabaseStepWriter(
                            server.ensureDatabase(INVENTORY_DATABASE), Schema.INVENTORY_JOURNAL, step, keyFormat),
                    List.of(SakilaTable.INVENTORY));
            registerWriter(new FeedStepWriter(getDirectory().resolve("customers"), step), FeedStepWriter.TABLES);
            registerWriter(
                    new CsvStepWriter(
                            getDirectory().resolve("films"),
                            step,
                            table -> table == SakilaTable.ACTOR ? Charset.forName("GBK") : UTF_8),
                    CATALOGUE_TABLES);
            registerWriter(new RosterStepWriter(getDirectory().resolve("roster"), step), RosterStepWriter.TABLES);
        }

        private void registerWriter(StepWriter writer, List<SakilaTable> tables) {
            writers.add(writer);
            tables.forEach(table -> writersByTable.put(table, writer));
        }

        private StepWriter getWriter(SourceRecord row) {
            return Objects.requireNonNull(writersByTable.get(row.table()));
        }

        @Override
        public void replayRow(SourceRecord row) {
            getWriter(row).replayRow(row);
        }

        @Override
        public void putRow(SourceRecord row) {
            getWriter(row).putRow(row);
        }

        @Override
        public void removeRow(SourceRecord row) {
            getWriter(row).removeRow(row);
        }

        @Override
        public void finish() throws IOException, SQLException {
            for (StepWriter writer : writers) {
                writer.finish();
            }
        }

        @Override
        public void close() throws IOException, SQLException {
            try (server) {
                for (StepWriter writer : writers) {
                    writer.close();
                }
            }
            if (step.hasFault(Fault.MISSING_FILE)) {
                moveCategoryFiles("films", "mislaid");
            }
        }
    }
}
