package dvdw.model;

import org.jooq.Table;
import org.jooq.impl.DSL;

/** The declaration of a table of the star schema. */
public sealed interface TargetTable permits DateDimension, Dimension, Bridge, Fact {
    Table<?> table();

    default String name() {
        return table().getName();
    }

    /** The temporary table of the keys that a batch affects. Dependent tables and the checks may read it. */
    default Table<?> affectedKeys() {
        return DSL.table(DSL.unquotedName("touched_" + name()));
    }
}
