package dvdw.source.file.json;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.config.TableSettings;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.export.RowReader;
import dvdw.source.json.JsonRowParser;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import dvdw.warehouse.Failure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** Reads a JSON array of objects, at the top level or in a wrapper such as {@code {"data": [...]}}, or JSON Lines. */
public record JsonFileReader(ExportFile file, SourceTable table, TableSettings settings) implements RowReader {
    private static final Set<String> WRAPPER_FIELDS =
            Set.of("data", "rows", "records", "RECORDS", "items", "results", "value");

    @Override
    public ExtractSchema schema() {
        return JsonRowParser.createSchema(table, file.name(), settings);
    }

    @Override
    public void readRows(RowSink sink, BooleanSupplier shouldContinue, Consumer<String> warnings) {
        Charset encoding = settings.options().encoding();
        Cursor cursor = new Cursor(sink, shouldContinue);
        try {
            if (readFirstCharacter(encoding) == '[' || file.extension().equals("json")) {
                cursor.readDocument(encoding);
            } else {
                cursor.readLines(encoding);
            }
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        } catch (JacksonIOException e) {
            throw file.createReadError(Objects.requireNonNull(e.getCause()), encoding);
        } catch (StreamConstraintsException e) {
            throw Failure.refused(file.name() + " is nested over " + InputSizeLimits.MAX_JSON_DEPTH
                    + " deep, or has a value that is too long. Export it as a flat list of rows.");
        } catch (StreamReadException e) {
            // The parser's own message quotes the text, which may contain a column that is not extracted.
            throw Failure.refused(file.name() + ", line " + e.getLocation().getLineNr() + ", column "
                    + e.getLocation().getColumnNr() + ": this is not valid JSON, or is truncated. Export it again.");
        }
        if (cursor.hasRows && shouldContinue.getAsBoolean()) {
            cursor.rowParser
                    .checkColumns(file.name(), column -> column.requirement() != Column.Requirement.OPTIONAL)
                    .ifPresent(warnings);
        }
    }

    private int readFirstCharacter(Charset encoding) throws IOException {
        try (BufferedReader lines = file.openLineReader(encoding)) {
            int first = lines.read();
            while (first >= 0 && Character.isWhitespace(first)) {
                first = lines.read();
            }
            if (first < 0) {
                throw Failure.refused(file.name() + " is empty. Export it again, or remove it from the export.");
            }
            return first;
        }
    }

    private final class Cursor {
        private final JsonRowParser rowParser = new JsonRowParser(table, settings);
        private final RowSink sink;
        private final BooleanSupplier shouldContinue;
        private boolean hasRows;

        Cursor(RowSink sink, BooleanSupplier shouldContinue) {
            this.sink = sink;
            this.shouldContinue = shouldContinue;
        }

        void readDocument(Charset encoding) throws IOException {
            try (JsonParser parser =
                    JsonRowParser.JSON_FACTORY.createParser(ObjectReadContext.empty(), file.openReader(encoding))) {
                while (shouldContinue.getAsBoolean() && parser.nextToken() != null) {
                    if (parser.currentToken() == JsonToken.START_OBJECT) {
                        readRowOrWrapper(parser);
                    } else {
                        readArray(parser);
                    }
                }
            }
        }

        private void readRowOrWrapper(JsonParser parser) {
            long line = parser.currentTokenLocation().getLineNr();
            JsonRowParser.Row row = rowParser.createRow();
            boolean isWrapper = false;
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && !row.hasKey() && isRowArrayField(name)) {
                    isWrapper = true;
                    readArray(parser);
                    if (!shouldContinue.getAsBoolean()) {
                        return;
                    }
                } else {
                    rowParser.parseField(parser, name, row);
                }
            }
            if (!isWrapper) {
                sendRow(row, line);
            }
        }

        /** Database clients name the array after its table or its query. */
        private boolean isRowArrayField(String field) {
            return WRAPPER_FIELDS.contains(field)
                    || field.matches("(?is)\\s*select\\s.*")
                    || ParsedFileName.of(field).matchesTable(settings.sourceName());
        }

        private void readArray(JsonParser parser) {
            if (parser.currentToken() != JsonToken.START_ARRAY) {
                throw Failure.refused(
                        file.name() + " contains no array of objects. Export it with one object per row.");
            }
            while (shouldContinue.getAsBoolean() && parser.nextToken() != JsonToken.END_ARRAY) {
                long line = parser.currentTokenLocation().getLineNr();
                sendRow(rowParser.parseRow(parser), line);
            }
        }

        /** Each line is parsed separately, so that a malformed line invalidates no other. */
        void readLines(Charset encoding) throws IOException {
            try (BufferedReader lines = file.openLineReader(encoding)) {
                long lineNumber = 0;
                for (String line = lines.readLine();
                        line != null && shouldContinue.getAsBoolean();
                        line = lines.readLine()) {
                    lineNumber++;
                    try (JsonParser parser = JsonRowParser.JSON_FACTORY.createParser(ObjectReadContext.empty(), line)) {
                        while (parser.nextToken() != null) {
                            sendRow(rowParser.parseRow(parser), lineNumber);
                        }
                    } catch (StreamReadException e) {
                        sink.rejectMalformedRow(lineNumber, "is not valid JSON");
                    }
                }
            }
        }

        private void sendRow(JsonRowParser.Row row, long line) {
            hasRows = true;
            row.sendTo(sink, line);
        }
    }
}
