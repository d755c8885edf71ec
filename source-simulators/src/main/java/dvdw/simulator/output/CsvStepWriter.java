package dvdw.simulator.output;

import com.opencsv.CSVWriter;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.scenario.SimulationStep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/** A dated export of each table that changed in a step, with a row per change. */
final class CsvStepWriter implements StepWriter {
    private final Path directory;
    private final SimulationStep step;
    private final Function<SakilaTable, Charset> encoding;
    private final Map<SakilaTable, CSVWriter> writers = new EnumMap<>(SakilaTable.class);

    CsvStepWriter(Path directory, SimulationStep step, Function<SakilaTable, Charset> encoding) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.step = step;
        this.encoding = encoding;
    }

    @Override
    public void putRow(SourceRecord row) {
        writers.computeIfAbsent(row.table(), this::createWriter).writeNext(row.formatValues(), false);
    }

    private CSVWriter createWriter(SakilaTable table) {
        try {
            Path path = directory.resolve(table + "_" + step.getLastDate() + ".csv");
            var writer = new CSVWriter(Files.newBufferedWriter(path, encoding.apply(table)));
            writer.writeNext(table.getColumns().toArray(String[]::new), false);
            return writer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish() throws IOException {
        for (CSVWriter writer : writers.values()) {
            // opencsv stores an I/O error, such as a full disk, instead of throwing it.
            if (writer.checkError()) {
                throw new IOException("A CSV file in " + directory + " could not be written", writer.getException());
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (CSVWriter writer : writers.values()) {
            writer.close();
        }
    }
}
