package dvdw.api.export;

import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes a JSON array with one object per row. Numbers keep their full precision. */
public final class JsonRowWriter implements RowWriter {
    private final List<String> columns;
    private final JsonGenerator json;

    public JsonRowWriter(PrintWriter out, List<String> columns) {
        this.columns = deduplicateKeys(columns);
        this.json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), out);
        json.writeStartArray();
    }

    /** A parser would keep only one of two equal keys, so a second {@code id} becomes {@code id_2}. */
    private static List<String> deduplicateKeys(List<String> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (String column : columns) {
            String key = column;
            for (int suffix = 2; keys.contains(key) || (suffix > 2 && columns.contains(key)); suffix++) {
                key = column + "_" + suffix;
            }
            keys.add(key);
        }
        return List.copyOf(keys);
    }

    @Override
    public void write(List<? extends @Nullable Object> row) {
        json.writeStartObject();
        for (int index = 0; index < columns.size(); index++) {
            Object value = row.get(index);
            json.writeName(columns.get(index));
            switch (value) {
                case null -> json.writeNull();
                case Boolean bool -> json.writeBoolean(bool);
                case Number number
                when Double.isFinite(number.doubleValue()) -> json.writeNumber(RowWriter.formatValue(number));
                default -> json.writeString(RowWriter.formatValue(value));
            }
        }
        json.writeEndObject();
    }

    @Override
    public void finish() {
        json.writeEndArray();
        json.writeRaw('\n');
        json.flush();
    }
}
