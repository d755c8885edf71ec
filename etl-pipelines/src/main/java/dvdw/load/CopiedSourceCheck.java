package dvdw.load;

import static java.util.stream.Collectors.joining;

import dvdw.metadata.Batch;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.Record;
import org.jooq.impl.DSL;

/**
 * Refuses a source's first facts if they are a peer's facts under other ids, as with a renumbered edition, or a copied
 * directory with {@code local_keys}. No key collides then, and the revenue would be doubled.
 */
record CopiedSourceCheck(DSLContext transaction, Batch batch) {
    private static final int SAMPLE_SIZE = 200;

    /** Call after {@code landed} is staged. */
    void refuseIfCopy(LandedTable landed) {
        SourceTable table = landed.table();
        if (landed.peers().isEmpty() || table.findEventTime().isEmpty()) {
            return;
        }
        Record sample = transaction.fetchSingle(landed.readSql(getClass(), "count_copied_facts.sql")
                .with("batch_id", batch.id())
                .with("sample_size", SAMPLE_SIZE)
                .with("fact_identity", buildIdentity(table))
                .toSql());
        long sampledCount = sample.get("sampled_count", long.class);
        long copiedCount = sample.get("copied_count", long.class);
        if (copiedCount * 2 > sampledCount) {
            String peer = sample.get("peer_source", String.class);
            throw Failure.usage(landed.source().name() + " may be a copy of " + peer + ": " + copiedCount + " of "
                            + sampledCount + " sampled rows of " + table.name() + " equal a row of " + peer
                            + " that has another id, and would be counted twice. Nothing was published."
                            + "\nIf it is a copy, remove it from dvdw.yaml.")
                    .withRemedy("If its rows are distinct transactions, append it", Parameter.APPEND);
        }
    }

    /** A fact's amount and references or, if it has none, its key. Keys are compared as their sources write them. */
    private QueryPart buildIdentity(SourceTable table) {
        List<Column> references = table.identifyingColumns();
        return DSL.raw("row(%s, coalesce(nullif(concat_ws('/', %s), ''), %s))::text"
                .formatted(
                        table.findAmount().map(Column::name).orElse("0"),
                        Stream.concat(Stream.of("null"), references.stream().map(CopiedSourceCheck::buildKeyText))
                                .collect(joining(", ")),
                        buildKeyText(table.keyColumns().getFirst())));
    }

    private static String buildKeyText(Column column) {
        return "dw.key_text(" + column.name() + ")";
    }
}
