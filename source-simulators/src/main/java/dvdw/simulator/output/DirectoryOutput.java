package dvdw.simulator.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdw.simulator.scenario.OutputType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** All fifteen tables as CSV files in one directory. */
public record DirectoryOutput(Path directory) implements SimulationOutput {
    @Override
    public OutputType getType() {
        return OutputType.DIRECTORY;
    }

    @Override
    public Optional<String> readManifest() throws IOException {
        return new SimulationDirectory(directory).readManifest();
    }

    @Override
    public WriteLock acquireLock() throws IOException {
        return new SimulationDirectory(directory)
                .acquireLock((step, _) -> new CsvStepWriter(directory, step, table -> UTF_8));
    }

    @Override
    public String toString() {
        return directory.toString();
    }
}
