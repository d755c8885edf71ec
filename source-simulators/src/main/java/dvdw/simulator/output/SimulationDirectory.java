package dvdw.simulator.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.Optional;

/** A directory that contains only a simulation, identified by its hidden manifest file. */
record SimulationDirectory(Path path) {
    private static final String MANIFEST_FILE = ".simulation";
    private static final String LOCK_FILE = ".simulation.lock";
    private static final String TEMPORARY_FILE = ".simulation.draft";

    interface WriterFactory {
        StepWriter openWriter(SimulationStep step, KeyFormat keyFormat) throws IOException, SQLException;
    }

    Optional<String> readManifest() throws IOException {
        Path manifestFile = path.resolve(MANIFEST_FILE);
        return Files.exists(manifestFile) ? Optional.of(Files.readString(manifestFile)) : Optional.empty();
    }

    SimulationOutput.WriteLock acquireLock(WriterFactory writerFactory) throws IOException {
        if (Files.exists(path) && !Files.exists(path.resolve(MANIFEST_FILE)) && !isUnused()) {
            throw Failure.usage(path + " contains data that the simulator did not write. Nothing was changed.")
                    .withRemedy("Use a new or empty directory", Parameter.OUTPUT_PATH);
        }
        Files.createDirectories(path);
        FileChannel lock = FileChannel.open(path.resolve(LOCK_FILE), CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw Failure.failed("Another `dvdw simulate` is writing to " + path + ". Try again when it is done.");
        }
        return new SimulationOutput.WriteLock() {
            @Override
            public void writeManifest(String text) throws IOException {
                Path temporaryFile = Files.writeString(path.resolve(TEMPORARY_FILE), text);
                Files.move(temporaryFile, path.resolve(MANIFEST_FILE), StandardCopyOption.ATOMIC_MOVE);
            }

            @Override
            public StepWriter openWriter(SimulationStep step, KeyFormat keyFormat) throws IOException, SQLException {
                return writerFactory.openWriter(step, keyFormat);
            }

            @Override
            public void close() throws IOException {
                lock.close();
            }
        };
    }

    private boolean isUnused() throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (var entries = Files.list(path)) {
            return entries.allMatch(entry -> entry.endsWith(LOCK_FILE) || entry.endsWith(TEMPORARY_FILE));
        }
    }
}
