package dvdw.model;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An extracted column. It has the same name in the source model and in staging.
 *
 * @param isCore the value distinguishes one row from another, even if not every source has it
 * @param primaryName the earlier column, or the table, for which this one is a fallback. If a source has both columns, the fallback is read only if mapped
 */
public record Column(
        String name,
        Type type,
        Requirement requirement,
        boolean isCore,
        @Nullable String primaryName) {
    public enum Type {
        /** A natural key or a foreign key, as a {@code Long}. An invalid value always rejects its row. */
        ID,
        INTEGER,
        /** A {@code BigDecimal} with two decimals and at most twelve digits before them. */
        MONEY,
        TEXT,
        FLAG,
        /** An {@code Instant}. */
        TIME,
        /** The {@code Instant} of a business event. The latest one is the warehouse's as-of. */
        EVENT;

        public boolean isTime() {
            return this == TIME || this == EVENT;
        }
    }

    public enum Requirement {
        /** Every row must have a valid value. */
        NOT_NULL,
        /** The source must have the column, but rows may leave it empty. */
        NULLABLE,
        OPTIONAL
    }

    public boolean isRequired() {
        return requirement == Requirement.NOT_NULL;
    }

    /** A source may lack the column, but an empty cell in it indicates a damaged row. */
    public boolean isRequiredIfPresent() {
        return isCore && requirement == Requirement.OPTIONAL;
    }

    /** An event that may not have happened yet, such as a return. */
    public boolean isOptionalEvent() {
        return type == Type.EVENT && !isRequired();
    }

    /** The table that this key identifies: {@code staff} for {@code manager_staff_id}, else the name without its suffix. */
    public String findEntity(List<SourceTable> tables) {
        return tables.stream()
                .filter(table -> !table.isLinkTable())
                .map(SourceTable::name)
                .filter(table -> ("_" + name).endsWith("_" + table + "_id"))
                .max(Comparator.comparingInt(String::length))
                .orElseGet(() -> name.replaceFirst("_id$", ""));
    }

    public static Column required(String name, Type type) {
        return new Column(name, type, Requirement.NOT_NULL, true, null);
    }

    public static Column nullable(String name, Type type) {
        return new Column(name, type, Requirement.NULLABLE, false, null);
    }

    public static Column optional(String name, Type type) {
        return new Column(name, type, Requirement.OPTIONAL, false, null);
    }

    public Column asCore() {
        return new Column(name, type, requirement, true, primaryName);
    }

    public Column asFallbackFor(String primary) {
        return new Column(name, type, requirement, isCore, primary);
    }
}
