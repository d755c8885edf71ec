package dvdw.model;

import static dvdw.schema.dw.Tables.DIM_DATE;

import org.jooq.Table;

/** The conformed date dimension, which every model has. */
public record DateDimension() implements TargetTable {
    @Override
    public Table<?> table() {
        return DIM_DATE;
    }
}
