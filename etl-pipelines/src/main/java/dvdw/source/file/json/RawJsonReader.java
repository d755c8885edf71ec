package dvdw.source.file.json;

import dvdw.source.file.export.ExportFile;
import dvdw.source.json.JsonRowParser;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Reads the objects of a JSON file under their own field names, for profiling. */
public record RawJsonReader(ExportFile file, Charset encoding) {
    public void scanRows(Predicate<Map<String, @Nullable String>> visitor) {
        try (JsonParser parser =
                JsonRowParser.JSON_FACTORY.createParser(ObjectReadContext.empty(), file.openReader(encoding))) {
            // In a .json file, the rows are the items of the first array, which may be within a wrapper object.
            boolean isInRows = !file.extension().equals("json");
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (isInRows && token == JsonToken.END_ARRAY) {
                    return;
                }
                if (isInRows && token == JsonToken.START_OBJECT) {
                    Map<String, @Nullable String> row = new LinkedHashMap<>();
                    readFields(parser, "", row);
                    if (!visitor.test(row)) {
                        return;
                    }
                }
                isInRows |= token == JsonToken.START_ARRAY;
            }
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        } catch (JacksonException e) {
            // The parser's own message quotes the text, which may contain a secret.
            throw Failure.refused(file.name() + " is not valid JSON, or is truncated. Export it again.");
        }
    }

    private static void readFields(JsonParser parser, String prefix, Map<String, @Nullable String> row) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            switch (parser.nextToken()) {
                case START_OBJECT -> readFields(parser, prefix + name + ".", row);
                case START_ARRAY -> parser.skipChildren();
                case VALUE_NULL -> row.put(prefix + name, null);
                default -> row.put(prefix + name, parser.getString());
            }
        }
    }
}
