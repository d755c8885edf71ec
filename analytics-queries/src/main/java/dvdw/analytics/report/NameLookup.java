package dvdw.analytics.report;

import static dvdw.schema.dw.Tables.DIM_FILM;
import static dvdw.schema.dw.Tables.DIM_STORE;

import dvdw.analytics.Analytics;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;

/** Store names and film titles by id, for the metrics that return only ids. */
record NameLookup(Map<Long, String> storeNames, Map<Long, String> filmTitles) {
    static NameLookup read(DSLContext sql) {
        return new NameLookup(
                read(sql, DIM_STORE, DIM_STORE.STORE_ID, Analytics.createStoreLabelField()),
                read(sql, DIM_FILM, DIM_FILM.FILM_ID, Analytics.createLabelField(DIM_FILM.TITLE, DIM_FILM.FILM_ID)));
    }

    private static Map<Long, String> read(DSLContext sql, Table<?> dimension, Field<Long> id, Field<String> label) {
        return sql.select(id, label).from(dimension).fetchMap(id, label);
    }

    MetricResult addNameColumns(MetricResult rows) {
        return addNameColumn(addNameColumn(rows, "store_id", "store", storeNames), "film_id", "title", filmTitles);
    }

    private static MetricResult addNameColumn(MetricResult rows, String id, String name, Map<Long, String> names) {
        boolean lacksName = rows.columns().contains(id) && !rows.columns().contains(name);
        return lacksName ? rows.withColumnAfter(id, name, row -> names.get(row.getValue(id))) : rows;
    }
}
