package dvdw.model;

import java.time.Instant;
import java.util.List;
import org.jooq.Field;
import org.jooq.Table;

/**
 * A fact table. The SQL file of its name selects all its rows; a load replaces the affected ones.
 *
 * @param key the degenerate dimension that identifies a row; the source table has a column of the same name
 * @param type2Dimensions when a version of one of these is revised, its facts get a new key lookup
 * @param parents facts whose key it contains, and from which it copies surrogate keys
 */
public record Fact(
        Table<?> table,
        SourceTable source,
        Field<Long> key,
        Field<Instant> eventTime,
        Field<Integer> dateKey,
        List<Dimension> type2Dimensions,
        List<Fact> parents)
        implements TargetTable {

    public static Fact of(
            Table<?> table, SourceTable source, Field<Long> key, Field<Instant> eventTime, Field<Integer> dateKey) {
        return new Fact(table, source, key, eventTime, dateKey, List.of(), List.of());
    }

    /** Sets {@code type2Dimensions}. */
    public Fact pointingAt(Dimension... dimensions) {
        return new Fact(table, source, key, eventTime, dateKey, List.of(dimensions), parents);
    }

    public Fact withParents(Fact... facts) {
        return new Fact(table, source, key, eventTime, dateKey, type2Dimensions, List.of(facts));
    }
}
