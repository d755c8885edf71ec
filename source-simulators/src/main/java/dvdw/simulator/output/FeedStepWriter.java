package dvdw.simulator.output;

import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.scenario.SimulationStep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The storage of the customer feed: a JSON Lines file per table and step, in publication order. */
final class FeedStepWriter implements StepWriter {
    static final List<SakilaTable> TABLES =
            List.of(SakilaTable.CUSTOMER, SakilaTable.ADDRESS, SakilaTable.CITY, SakilaTable.COUNTRY);

    private final JsonFactory jsonFactory =
            JsonFactory.builder().rootValueSeparator("").build();
    private final Path directory;
    private final SimulationStep step;
    private final Map<SakilaTable, JsonGenerator> generators = new EnumMap<>(SakilaTable.class);

    FeedStepWriter(Path directory, SimulationStep step) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.step = step;
    }

    static Path getFile(Path directory, SakilaTable table, SimulationStep step) {
        return directory.resolve(table + "_" + step.getLastDate() + ".jsonl");
    }

    @Override
    public void putRow(SourceRecord row) {
        JsonGenerator out = generators.computeIfAbsent(row.table(), this::createGenerator);
        List<String> columns = row.table().getColumns();
        var values = row.getValues();
        out.writeStartObject();
        for (int column = 0; column < columns.size(); column++) {
            Object value = values.get(column);
            out.writeName(columns.get(column));
            switch (value) {
                case Integer number -> out.writeNumber(number.intValue());
                case Boolean booleanValue -> out.writeBoolean(booleanValue);
                case LocalDateTime time ->
                    out.writeString(time.toInstant(ZoneOffset.UTC).toString());
                case null, default -> out.writeString(SourceRecord.formatValue(value));
            }
        }
        out.writeEndObject();
        out.writeRaw('\n');
    }

    private JsonGenerator createGenerator(SakilaTable table) {
        try {
            Writer file = Files.newBufferedWriter(getFile(directory, table, step));
            return jsonFactory.createGenerator(ObjectWriteContext.empty(), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        generators.values().forEach(JsonGenerator::close);
    }
}
