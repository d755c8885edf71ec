package dvdw.load;

import java.util.List;
import java.util.stream.Stream;

/** A warehouse's star schema as text, for comparing two of them. */
public final class WarehouseDump {
    private static final List<String> DIMENSIONS =
            List.of("customer", "staff", "copy", "film_rate", "store", "category", "actor", "film");

    private WarehouseDump() {}

    /** Every row of every table, surrogate keys and batch ids included. */
    public static List<String> dumpWithKeys(WarehouseFixture fixture) {
        return fixture
                .fetchRows("select table_name from information_schema.tables where table_schema = 'dw' order by 1")
                .stream()
                .filter(table -> !table.equals("dim_time"))
                .flatMap(
                        table -> fixture
                                .fetchRows(
                                        "select '" + table + "' || stored from dw." + table + " as stored order by 1")
                                .stream())
                .toList();
    }

    /** The dimensions, facts and bridges, with each foreign key replaced by the referenced row, and no batch ids. */
    public static List<String> dumpWithoutKeys(WarehouseFixture fixture) {
        Stream<String> dimensions = DIMENSIONS.stream()
                .map(name -> "select to_jsonb(member) - '" + name + "_key' from dw.dim_" + name + " as member");
        Stream<String> factsAndBridges = Stream.of(
                buildResolvedQuery("fact_rental", "customer", "staff", "copy", "film_rate", "store", "film"),
                buildResolvedQuery("fact_payment", "customer", "staff", "store", "film"),
                buildResolvedQuery("bridge_film_category", "film", "category"),
                buildResolvedQuery("bridge_film_actor", "film", "actor"));
        return Stream.concat(dimensions, factsAndBridges)
                .flatMap(query ->
                        fixture.fetchRows("select row::text from (" + query + ") as rows (row) order by 1").stream())
                .toList();
    }

    private static String buildResolvedQuery(String table, String... dimensions) {
        var row = new StringBuilder("(to_jsonb(stored) - 'etl_batch_id')");
        for (String name : dimensions) {
            row.append(
                    " || jsonb_build_object('%1$s_key', (select to_jsonb(member) - '%1$s_key' from dw.dim_%1$s as member where member.%1$s_key = stored.%1$s_key))"
                            .formatted(name));
        }
        return "select " + row + " from dw." + table + " as stored";
    }
}
