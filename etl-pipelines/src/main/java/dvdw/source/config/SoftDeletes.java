package dvdw.source.config;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.settings.Setting;
import dvdw.source.parse.ErrorCells;
import dvdw.source.parse.ValueParseException;
import dvdw.source.parse.ValueParser;
import dvdw.warehouse.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the columns of a source that mark a row as deleted.
 *
 * @param declared the columns that {@code deleted_when} names, in addition to the conventional ones
 * @param isDisabled whether the setting is {@code deleted_when: never}
 */
public record SoftDeletes(List<String> declared, boolean isDisabled) {
    static final SoftDeletes DEFAULT = new SoftDeletes(List.of(), false);

    /** Conventional names, and those of Airbyte, Fivetran, Stitch, PeerDB, Hevo and Debezium, in normalized form. */
    private static final Pattern FLAG_COLUMN =
            Pattern.compile("(abcdc|fivetran|sdc|peerdb|hevomarked)?(is|date)?(soft)?"
                    + "deleted(at|on|date|time|flag)?|delete(at|date|time|flag)|isdel(ete)?|delflag");

    /** The operation column of a change feed, as AWS DMS, Debezium and Delta Lake name it. */
    private static final Set<String> OPERATION_COLUMNS = Set.of("op", "changetype");

    private static final Pattern DELETE_OPERATION = Pattern.compile("(?i)\\s*d(eleted?)?\\s*");

    /**
     * On a fact, these may mean that the row is void, or that another row refunds it. A Snowflake stream's DELETE may
     * be the first half of an update.
     */
    private static final Pattern AMBIGUOUS_COLUMN =
            Pattern.compile("(is|date)?(void(ed)?|cancell?ed|removed)(at|on|date|flag)?|metadataaction");

    /** In addition to the boolean literals. */
    private static final Pattern MARKED_VALUE =
            Pattern.compile("(?i)x|ja|oui|s[ií]|delete|deleted|void|voided|cancell?ed|removed|\\d+");

    private static final Pattern UNMARKED_VALUE = Pattern.compile("(?i)[-–—]+|nein|non|active|insert|not deleted");

    /** Such a column contains a name or a comment, so any text in it marks the row. */
    private static final Pattern FREE_TEXT_COLUMN = Pattern.compile(".*(by|reason|note|user)");

    private static final Pattern PLACEHOLDER_DATE =
            Pattern.compile("\\s*(0000|0001|1900-01-01|1970-01-01|2099|2999|9999|-?infinity).*");

    /** How a column marks a row as deleted. */
    public enum Kind {
        /** By a non-empty or true value. */
        FLAG,
        /** By the name of a delete operation. */
        OPERATION,
        /** By a non-empty or true value, but only if {@code deleted_when} confirms that meaning. */
        AMBIGUOUS
    }

    /** A source column that marks rows as deleted, with its cell index. */
    public record Marker(String name, Kind kind, int index) {
        /** Whether the cell marks its row as deleted. Throws for a spreadsheet error value. */
        public boolean isSet(String extractName, @Nullable Object rawCell, ReadOptions options)
                throws ValueParseException {
            Object cell = options.mapValue(name, rawCell);
            if (cell == null) {
                return false;
            }
            String text = cell.toString();
            boolean isSet = kind == Kind.OPERATION
                    ? DELETE_OPERATION.matcher(text).matches()
                    : parseFlag(extractName, text.strip());
            if (isSet && kind == Kind.AMBIGUOUS) {
                throw Failure.refused(extractName + " has rows with the column " + name + " set, which may mark them as"
                        + " deleted. Nothing was published.\nIn dvdw.yaml, give the source or the table \"deleted_when: "
                        + name + "\" if such rows are deleted, or \"deleted_when: never\" if they are valid.");
            }
            return isSet;
        }

        private boolean parseFlag(String extractName, String text) throws ValueParseException {
            try {
                return Boolean.TRUE.equals(ValueParser.DEFAULT.parse(Column.Type.FLAG, text));
            } catch (ValueParseException e) {
                if (ErrorCells.isError(text)) {
                    throw e;
                }
            }
            if (UNMARKED_VALUE.matcher(text).matches()
                    || PLACEHOLDER_DATE.matcher(text).matches()) {
                return false;
            }
            if (kind == Kind.AMBIGUOUS
                    || MARKED_VALUE.matcher(text).matches()
                    || ValueParser.canParse(Column.Type.TIME, text)
                    || FREE_TEXT_COLUMN
                            .matcher(ColumnMatcher.normalizeName(name))
                            .matches()) {
                return true;
            }
            String value = ColumnMatcher.formatList(List.of(text));
            throw Failure.refused(
                    extractName + " has \"" + value + "\" in the column " + name + ", which may or may not mark a"
                            + " row as deleted. Nothing was published.\nIn dvdw.yaml, map it to true or false for the source or"
                            + " the table, as in \"values: {" + name + ": {" + value + ": false}}\".");
        }
    }

    SoftDeletes withOverrides(Setting setting) {
        List<String> names = setting.items().stream().map(Setting::requiredText).toList();
        if (names.isEmpty()) {
            return this;
        }
        return names.equals(List.of("never")) ? new SoftDeletes(List.of(), true) : new SoftDeletes(names, false);
    }

    /** The markers among a source's columns. If one of them is declared, the ambiguous ones are ignored. */
    public List<Marker> findMarkers(SourceTable table, List<String> names) {
        boolean hasDeclaredMarker = names.stream().anyMatch(this::isDeclared);
        return IntStream.range(0, names.size())
                .boxed()
                .flatMap(index -> classifyColumn(table, names.get(index), hasDeclaredMarker).stream()
                        .map(kind -> new Marker(names.get(index), kind, index)))
                .toList();
    }

    public Optional<Kind> classifyColumn(SourceTable table, String name, boolean hasDeclaredMarker) {
        String normalizedName = ColumnMatcher.normalizeName(name);
        if (isDisabled) {
            return Optional.empty();
        }
        if (isFlag(name)) {
            return Optional.of(Kind.FLAG);
        }
        if (OPERATION_COLUMNS.contains(normalizedName)) {
            return Optional.of(Kind.OPERATION);
        }
        return !hasDeclaredMarker
                        && table.findEventTime().isPresent()
                        && AMBIGUOUS_COLUMN.matcher(normalizedName).matches()
                ? Optional.of(Kind.AMBIGUOUS)
                : Optional.empty();
    }

    boolean isFlag(String name) {
        return isDeclared(name)
                || FLAG_COLUMN.matcher(ColumnMatcher.normalizeName(name)).matches();
    }

    public boolean isDeclared(String name) {
        return declared.stream().map(ColumnMatcher::normalizeName).anyMatch(ColumnMatcher.normalizeName(name)::equals);
    }
}
