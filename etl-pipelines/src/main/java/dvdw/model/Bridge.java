package dvdw.model;

import org.jooq.Table;

/**
 * A weighted bridge between two Type 1 dimensions.
 *
 * @param owner the dimension whose measures are allocated, such as the film
 * @param member the multivalued dimension, such as the actor
 */
public record Bridge(Table<?> table, Dimension owner, Dimension member, SourceTable links) implements TargetTable {}
