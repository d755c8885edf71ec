import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hop.core.logging.LogLevel;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.engines.local.LocalPipelineEngine;

/** Writes and runs one Hop pipeline. An input starts a chain, and each later call adds a transform to its end. */
final class Pipeline {
    private static final int COMMIT_SIZE = 5000;

    private final String name;
    private final StringBuilder transforms = new StringBuilder();
    private final StringBuilder hops = new StringBuilder();
    private String chain = "";
    private String last = "";

    Pipeline(String name) {
        this.name = name;
    }

    void addInput(String chainName, String connection, String sql) {
        chain = chainName;
        last = "";
        addTransform("read", "TableInput", toXml("connection", connection, "sql", "<![CDATA[" + sql + "]]>", "limit", 0));
    }

    void addOutput(boolean isBulk, String schema, String table, String key, String columns) {
        String target = toXml("schema", schema, "table", table);
        if (isBulk) {
            addTransform("bulk load", "PGBulkLoader", target
                    + toXml("connection", "warehouse", "load_action", "INSERT", "stop_on_error", "Y")
                    + toXml("delimiter", ";", "enclosure", "&quot;")
                    + mapColumns(columns, column -> toXml("mapping", toXml("stream_name", column, "field_name", column))));
            return;
        }
        List<String> keys = List.of(key.split(","));
        String lookup = target
                + mapColumns(key, column -> toXml("key", toXml("name", column, "field", column, "condition", "=")))
                + mapColumns(columns, column -> toXml(
                        "value", toXml("name", column, "rename", column, "update", formatFlag(!keys.contains(column)))));
        addTransform("upsert", "InsertUpdate",
                toXml("connection", "warehouse", "commit", COMMIT_SIZE, "update_bypassed", "N", "lookup", lookup));
    }

    void addType2Update(String dimension, String columns) {
        addDimensionLookup(dimension, true, "changed_at",
                mapColumns(columns, column -> toXml("field", toXml("name", column, "lookup", column, "update", "Insert"))));
    }

    void addVersionLookup(String dimension) {
        addDimensionLookup(dimension, false, "as_of", "");
    }

    void addKeyLookup(String dimension) {
        String id = dimension + "_id";
        String key = dimension + "_key";
        String mainChain = chain;
        String mainEnd = last;
        addInput(chain + " " + key, "warehouse", "select " + id + ", " + key + " from dw.dim_" + dimension);
        String keys = last;
        chain = mainChain;
        last = mainEnd;
        addTransform(dimension, "StreamLookup", toXml("from", keys, "preserve_memory", "N", "lookup", toXml(
                "key", toXml("name", id, "field", id),
                "value", toXml("name", key, "rename", key, "default", 0, "type", "Integer"))));
        addHop(keys, last);
    }

    void run(IHopMetadataProvider metadata) throws Exception {
        Path file = Path.of(name + ".hpl").toAbsolutePath();
        Files.writeString(file, toXml("pipeline", toXml("info", toXml("name", name), "order", hops) + transforms));
        var variables = Variables.getADefaultVariableSpace();
        var engine = new LocalPipelineEngine(new PipelineMeta(file.toString(), metadata, variables), variables, null);
        engine.setMetadataProvider(metadata);
        engine.setLogLevel(LogLevel.ERROR);
        engine.prepareExecution();
        engine.startThreads();
        engine.waitUntilFinished();
        if (engine.getErrors() > 0) {
            throw new IllegalStateException("The pipeline " + name + " failed.");
        }
    }

    private void addDimensionLookup(String dimension, boolean isUpdate, String time, String columns) {
        String id = dimension + "_id";
        String fields = toXml("key", toXml("name", id, "lookup", id))
                + toXml("date", toXml("name", time, "from", "valid_from", "to", "valid_to"))
                + columns
                + toXml("return", toXml("name", dimension + "_key", "creation_method", "tablemax", "version", "version"));
        addTransform(dimension, "DimensionLookup", toXml("connection", "warehouse", "schema", "dw", "table", "dim_" + dimension)
                + toXml("update", formatFlag(isUpdate), "commit", COMMIT_SIZE, "useBatch", "N")
                + toXml("cache_size", 0, "preload_cache", formatFlag(!isUpdate), "unknown_row_check_disabled", formatFlag(!isUpdate))
                + toXml("min_year", 1900, "max_year", 2199, "ignore_zero_length_validity", "N")
                + toXml("use_start_date_alternative", "N", "start_date_alternative", "none", "fields", fields));
    }

    private void addTransform(String label, String type, String settings) {
        String id = chain + ": " + label;
        transforms.append(toXml("transform", toXml("name", id, "type", type, "distribute", "Y", "copies", 1)
                + toXml("partitioning", toXml("method", "none"), "GUI", toXml("xloc", 0, "yloc", 0))
                + settings));
        if (!last.isEmpty()) {
            addHop(last, id);
        }
        last = id;
    }

    private void addHop(String from, String to) {
        hops.append(toXml("hop", toXml("from", from, "to", to, "enabled", "Y")));
    }

    private static String toXml(Object... namesAndContents) {
        var elements = new StringBuilder();
        for (int index = 0; index < namesAndContents.length; index += 2) {
            elements.append("<%1$s>%2$s</%1$s>".formatted(namesAndContents[index], namesAndContents[index + 1]));
        }
        return elements.toString();
    }

    private static String mapColumns(String columns, UnaryOperator<String> element) {
        return Stream.of(columns.split(",")).map(element).collect(joining());
    }

    private static String formatFlag(boolean flag) {
        return flag ? "Y" : "N";
    }
}
