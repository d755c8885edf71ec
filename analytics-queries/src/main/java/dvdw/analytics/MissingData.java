package dvdw.analytics;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** The kinds of data that a warehouse lacks. Empty until it has a rental, because its first load may be incomplete. */
public record MissingData(Set<DataKind> kinds) {
    public static MissingData fetchAll(DSLContext sql) {
        return fetch(sql, Stream.of(DataKind.values()));
    }

    /** Tests only the kinds that {@code metric} uses. */
    public static MissingData fetchFor(DSLContext sql, Metric metric) {
        return fetch(
                sql, Stream.concat(DataKind.listRequired(metric).stream(), DataKind.listOptional(metric).stream()));
    }

    private static MissingData fetch(DSLContext sql, Stream<DataKind> candidates) {
        Object ids = candidates.map(DataKind::getId).toArray(String[]::new);
        return new MissingData(Set.copyOf(sql.fetch("""
                        select upper(kind collate "C") from unnest(?::text[]) as kind
                        where exists (select from dw.fact_rental) and not analytics.has_data(kind)
                        """, ids).map(row -> DataKind.valueOf(row.get(0, String.class)))));
    }

    public boolean contains(DataKind kind) {
        return kinds.contains(kind);
    }

    /** The missing kinds without which {@code metric} has no rows. */
    public List<DataKind> listRequired(Metric metric) {
        return DataKind.listRequired(metric).stream().filter(kinds::contains).toList();
    }

    /** The missing kinds that affect only some columns of {@code metric}. */
    public List<DataKind> listOptional(Metric metric) {
        return DataKind.listOptional(metric).stream().filter(kinds::contains).toList();
    }
}
