import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hop.core.HopEnvironment;
import org.apache.hop.core.database.DatabaseMeta;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;

/** The warehouse job on Apache Hop, with its bulk loader: three pipelines, with SQL between them. */
public record HopJob(Path sqlDirectory, String warehouse, boolean isFirst, MemoryMetadataProvider metadata) {
    private static final String HOST = System.getenv("PGHOST");
    private static final String PORT = System.getenv("PGPORT");
    private static final String USER = System.getenv("PGUSER");
    private static final String PASSWORD = System.getenv().getOrDefault("PGPASSWORD", "");
    private static final Set<String> TIMESTAMP_COLUMNS =
            Set.of("rental_date", "return_date", "payment_date", "last_update", "create_date", "acquired_date");

    /** The arguments are the directory of SQL files, the source and warehouse databases, and "first" or "next". */
    public static void main(String[] arguments) {
        try {
            HopEnvironment.init();
            var job = new HopJob(
                    Path.of(arguments[0]), arguments[2], arguments[3].equals("first"), new MemoryMetadataProvider());
            job.declareConnection("source", arguments[1]);
            job.declareConnection("warehouse", arguments[2]);
            job.run();
            System.exit(0);
        } catch (Exception e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void run() throws Exception {
        execute(isFirst ? readFile("warehouse.sql") : "truncate stg.rental, stg.payment");
        Map<String, String> watermarks = new HashMap<>();
        int load = 1;
        try (var connection = connect();
                var rows = connection.createStatement().executeQuery("table dw.watermark")) {
            while (rows.next()) {
                watermarks.put(rows.getString(1), rows.getString(2));
                load = Math.max(load, rows.getInt(3) + 1);
            }
        }
        buildStaging(watermarks, load).run(metadata);
        execute(isFirst ? readFile("staging_keys.sql") : "analyze stg.rental, stg.payment");
        buildDimensions(" where load_id = " + load).run(metadata);
        buildFacts().run(metadata);
        if (isFirst) {
            var rentals = CompletableFuture.runAsync(
                    () -> execute("alter table dw.fact_rental add primary key (rental_id)"));
            execute("alter table dw.fact_payment add primary key (payment_id)");
            rentals.join();
        }
        execute(readFile("watermark.sql"));
    }

    private Pipeline buildStaging(Map<String, String> watermarks, int load) throws Exception {
        var pipeline = new Pipeline("staging");
        for (String line : readFile("tables.txt").lines().toList()) {
            String[] parts = line.split("\\|");
            String table = parts[0];
            boolean isBulk = isFirst || table.equals("rental") || table.equals("payment");
            // The bulk loader is faster given times as text, which it need not parse and format.
            String asText = isBulk ? "::text" : "";
            String selected = Stream.of(parts[3].split(","))
                    .map(column -> TIMESTAMP_COLUMNS.contains(column) ? column + asText : column)
                    .collect(joining(","));
            pipeline.addInput(
                    table,
                    "source",
                    "select " + selected + ", " + load + " as load_id, (select localtimestamp(0)" + asText
                            + ") as loaded_at from " + table
                            + (isFirst ? "" : " where " + parts[2] + " > '" + watermarks.get(table) + "'"));
            pipeline.addOutput(isBulk, "stg", table, parts[1], parts[3].replaceAll("::\\w+", "") + ",load_id,loaded_at");
        }
        return pipeline;
    }

    private Pipeline buildDimensions(String changed) {
        var pipeline = new Pipeline("dimensions");
        pipeline.addInput("customer", "warehouse", "select * from stg.v_customer" + changed);
        pipeline.addType2Update(
                "customer",
                "store_id,first_name,last_name,email,active,membership_tier,address,district,postal_code,phone,city,country");
        pipeline.addInput("staff", "warehouse", "select * from stg.v_staff" + changed);
        pipeline.addType2Update("staff", "store_id,first_name,last_name,active");
        pipeline.addInput("film", "warehouse", "select * from stg.v_film" + changed);
        pipeline.addOutput(
                isFirst,
                "dw",
                "dim_film",
                "film_id",
                "film_id,title,release_year,language,category,rating,length,rental_duration,rental_rate");
        pipeline.addInput("store", "warehouse", "select * from stg.v_store" + changed);
        pipeline.addOutput(isFirst, "dw", "dim_store", "store_id", "store_id,manager_staff_id,address,city,country");
        return pipeline;
    }

    /** The lookups need a typed timestamp and the bulk loader is faster with text, so it is selected twice. */
    private Pipeline buildFacts() {
        String asText = isFirst ? "::text" : "";
        var pipeline = new Pipeline("facts");
        pipeline.addInput(
                "rental",
                "warehouse",
                "select rental_id, date_key, customer_id, staff_id, film_id, store_id, rental_price, load_id,"
                        + " rental_date as as_of, rental_date" + asText + ", return_date" + asText
                        + " from stg.v_rental");
        pipeline.addVersionLookup("customer");
        pipeline.addVersionLookup("staff");
        pipeline.addKeyLookup("film");
        pipeline.addKeyLookup("store");
        pipeline.addOutput(
                isFirst,
                "dw",
                "fact_rental",
                "rental_id",
                "rental_id,date_key,customer_key,staff_key,film_key,store_key,rental_date,return_date,rental_price,load_id");
        pipeline.addInput(
                "payment",
                "warehouse",
                "select payment_id, date_key, customer_id, staff_id, rental_id, amount, payment_method, payment_type,"
                        + " load_id, payment_date as as_of, payment_date" + asText + " from stg.v_payment");
        pipeline.addVersionLookup("customer");
        pipeline.addVersionLookup("staff");
        pipeline.addOutput(
                isFirst,
                "dw",
                "fact_payment",
                "payment_id",
                "payment_id,date_key,customer_key,staff_key,rental_id,payment_date,amount,payment_method,payment_type,load_id");
        return pipeline;
    }

    private void declareConnection(String name, String database) throws Exception {
        var connection = new DatabaseMeta(name, "PostgreSQL", "Native", HOST, database, PORT, USER, PASSWORD);
        connection.setSupportsBooleanDataType(true);
        connection.setSupportsTimestampDataType(true);
        connection.addExtraOption(connection.getPluginId(), "reWriteBatchedInserts", "true");
        connection.addExtraOption(connection.getPluginId(), "sslmode", "disable");
        metadata.getSerializer(DatabaseMeta.class).save(connection);
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + HOST + ":" + PORT + "/" + warehouse + "?sslmode=disable", USER, PASSWORD);
    }

    private void execute(String statements) {
        try (var connection = connect()) {
            connection.createStatement().execute(statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private String readFile(String name) throws Exception {
        return Files.readString(sqlDirectory.resolve(name));
    }
}
