package dvdw.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.simulator.model.Plan;
import dvdw.simulator.story.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleDataTest {
    @Test
    void sampleFilesMatchTheSimulatorOutput(@TempDir Path directory) throws IOException {
        var simulator = Simulator.inFolder(directory);
        simulator.create(new Plan(348_712, 4, 1));
        simulator.advance(1, Fault.LATE_FACTS, Fault.DIRTY_ROWS);
        simulator.advance(1);

        assertThat(readExports(Path.of("../sample-data"))).hasSize(22).isEqualTo(readExports(directory));
    }

    private static Map<String, String> readExports(Path directory) throws IOException {
        Map<String, String> exports = new TreeMap<>();
        try (var paths = Files.walk(directory)) {
            for (Path file : paths.filter(path ->
                            path.toString().endsWith(".csv") && !path.toString().contains("flat-sheet"))
                    .toList()) {
                exports.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return exports;
    }
}
