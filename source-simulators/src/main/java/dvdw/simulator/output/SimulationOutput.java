package dvdw.simulator.output;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.scenario.OutputType;
import dvdw.simulator.scenario.SimulationStep;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** Where a simulation is stored. Its {@code toString} gives the location, without credentials. */
public interface SimulationOutput {
    OutputType getType();

    /** Has no side effects. */
    Optional<String> readManifest() throws IOException, SQLException;

    /** Locks the output for one writer, creating it if necessary. Fails if it contains anything but a simulation. */
    WriteLock acquireLock() throws IOException, SQLException;

    interface WriteLock extends AutoCloseable {
        void writeManifest(String text) throws IOException, SQLException;

        StepWriter openWriter(SimulationStep step, KeyFormat keyFormat) throws IOException, SQLException;

        @Override
        void close() throws IOException, SQLException;
    }
}
