package dvdw.model;

import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.Table;

/**
 * A slowly changing dimension. Two SQL files in the directory of its name complete it: {@code touched.sql} selects the
 * natural keys that a batch affects, and {@code timeline.sql} their states.
 *
 * @param source the table whose rows are its members
 * @param type1 columns that show their latest value in all versions
 * @param type2 columns whose change starts a version; with none, a member has one row
 * @param referencingTables have a column named like {@code naturalKey}; a member that only they reference is inferred
 * @param dependencies the dimensions that its SQL reads
 */
public record Dimension(
        Table<?> table,
        SourceTable source,
        Field<Integer> surrogateKey,
        Field<Long> naturalKey,
        List<Field<?>> type1,
        List<Field<?>> type2,
        List<SourceTable> referencingTables,
        List<Dimension> dependencies)
        implements TargetTable {

    public static Dimension of(
            Table<?> table, SourceTable source, Field<Integer> surrogateKey, Field<Long> naturalKey) {
        return new Dimension(table, source, surrogateKey, naturalKey, List.of(), List.of(), List.of(), List.of());
    }

    public Dimension type1(Field<?>... columns) {
        return new Dimension(
                table, source, surrogateKey, naturalKey, List.of(columns), type2, referencingTables, dependencies);
    }

    public Dimension type2(Field<?>... columns) {
        return new Dimension(
                table, source, surrogateKey, naturalKey, type1, List.of(columns), referencingTables, dependencies);
    }

    /** Sets {@code referencingTables}. */
    public Dimension namedBy(SourceTable... tables) {
        return new Dimension(table, source, surrogateKey, naturalKey, type1, type2, List.of(tables), dependencies);
    }

    public Dimension withDependencies(Dimension... dimensions) {
        return new Dimension(
                table, source, surrogateKey, naturalKey, type1, type2, referencingTables, List.of(dimensions));
    }

    /** The column for the source's own key, such as {@code customer_code}, unless it is declared as an attribute. */
    public Optional<Field<?>> findCodeColumn() {
        return Optional.<Field<?>>ofNullable(table.field(source.name() + "_code"))
                .filter(column -> !type1.contains(column) && !type2.contains(column));
    }

    public boolean isType2() {
        return !type2.isEmpty();
    }
}
