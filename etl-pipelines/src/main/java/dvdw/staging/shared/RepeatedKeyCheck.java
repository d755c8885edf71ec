package dvdw.staging.shared;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.SharedSource;
import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.landing.LandedExport;
import dvdw.warehouse.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Refuses a transaction sheet in which one key, such as a receipt number, is on the lines of several facts. */
public record RepeatedKeyCheck(StagingContext context, SharedSource sharing) {
    public void refuseRepeatedKeys() {
        if (context.getTable().findEventTime().isEmpty()) {
            return;
        }
        for (LandedExport export : context.landedTable().exports()) {
            if (export.rowCount() > 1 && !export.isStagedWithoutDuplicates()) {
                List<String> lines = findRepeatedKey(export);
                if (!lines.isEmpty()) {
                    throw createRefusal(lines);
                }
            }
        }
    }

    private List<String> findRepeatedKey(LandedExport export) {
        ChangeLogTable changeLog = context.getChangeLog();
        return context.transaction()
                .fetch(context.readSql(getClass(), "find_repeated_key.sql")
                        .with(
                                "rows",
                                DSL.raw(export.isDirect() ? changeLog.getName() : changeLog.getLandingTableName()))
                        .with("extract_ids", export.extractIds().toArray(Integer[]::new))
                        .with("distinguishing_columns", DSL.raw(listDistinguishingColumns()))
                        .toSql())
                .getValues(0, String.class);
    }

    /** Equal rows are duplicates only if they contain the primary table's key. Else their items may differ. */
    private String listDistinguishingColumns() {
        SourceTable table = context.getTable();
        return table.columns().stream().anyMatch(sharing::isRowKey)
                ? Stream.concat(table.identifyingColumns().stream(), table.findAmount().stream())
                        .map(Column::name)
                        .collect(joining(", "))
                : "etl_extract_id, etl_line";
    }

    private Failure createRefusal(List<String> lines) {
        SourceTable table = context.getTable();
        Column key = table.keyColumns().getFirst();
        List<String> keyNames = sharing.listSourceNames(key);
        List<String> compositeNames = new ArrayList<>(keyNames);
        Stream.concat(sharing.listRowKeyNames().stream(), sharing.listItemNames().stream())
                .distinct()
                .filter(name -> !keyNames.contains(name))
                .forEach(compositeNames::add);
        if (compositeNames.equals(keyNames)) {
            compositeNames.add("LINE_NUMBER_COLUMN");
        }
        return Failure.refused(String.join(" and ", lines) + " have the same " + String.join(" and ", keyNames)
                + ", but may be different rows of " + table.name() + ". Nothing was published.\nIn dvdw.yaml, map a"
                + " composite key that distinguishes them, as in \"" + key.name() + ": " + compositeNames
                + "\", and use it in every column that is mapped to "
                + (keyNames.size() == 1 ? keyNames.getFirst() : keyNames)
                + ". Each row's amount is then a payment, so a receipt's total must be on one of its rows only.");
    }
}
