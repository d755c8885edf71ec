package dvdw.metadata;

import static dvdw.schema.etl.Tables.BATCH;

import dvdw.schema.etl.enums.BatchStatus;
import dvdw.warehouse.Failure;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** A batch's status in {@code etl.batch}: pending, then published, refused or failed. */
public record BatchRepository(Clock clock) {
    public Batch beginBatch(DSLContext sql, String kind) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MICROS);
        return new Batch(
                sql.insertInto(BATCH)
                        .set(BATCH.KIND, kind)
                        .set(BATCH.STARTED_AT, now)
                        .returning(BATCH.BATCH_ID)
                        .fetchSingle(BATCH.BATCH_ID),
                now);
    }

    public List<Integer> listPending(DSLContext sql) {
        return sql.select(BATCH.BATCH_ID)
                .from(BATCH)
                .where(BATCH.STATUS.eq(BatchStatus.pending))
                .fetch(BATCH.BATCH_ID);
    }

    /**
     * The first statement of the publishing transaction. Its row lock makes a load that wants to discard the batch
     * wait until that transaction ends, even if this process has died or lost its other connections.
     */
    public void lockBatch(DSLContext transaction, Batch batch) {
        int lockedCount = transaction
                .update(BATCH)
                .set(BATCH.STATUS, BatchStatus.pending)
                .where(BATCH.BATCH_ID.eq(batch.id()), BATCH.STATUS.eq(BatchStatus.pending))
                .execute();
        if (lockedCount == 0) {
            throw Failure.failed("Batch " + batch.id() + " lost its lock, and another load took over. Load again.");
        }
    }

    /** A rebuild passes a null {@code asOf}, because it does not move the warehouse's as-of. */
    public void updateAsOf(DSLContext transaction, Batch batch, @Nullable Instant asOf, @Nullable Instant newestEvent) {
        transaction
                .update(BATCH)
                .set(BATCH.AS_OF, asOf)
                .set(BATCH.NEWEST_EVENT, newestEvent)
                .where(BATCH.BATCH_ID.eq(batch.id()))
                .execute();
    }

    /** Returns false if the batch was no longer pending. */
    public boolean finishBatch(DSLContext transaction, int batchId, BatchStatus status, @Nullable String message) {
        return updatePending(transaction, batchId, status, clock.instant(), message);
    }

    /** Finishes a batch whose process died at an unknown time. Returns false if it was no longer pending. */
    public boolean markInterrupted(DSLContext transaction, int batchId) {
        return updatePending(transaction, batchId, BatchStatus.failed, null, "Interrupted before it was published.");
    }

    private static boolean updatePending(
            DSLContext transaction,
            int batchId,
            BatchStatus status,
            @Nullable Instant finishedAt,
            @Nullable String message) {
        return transaction
                        .update(BATCH)
                        .set(BATCH.STATUS, status)
                        .set(BATCH.FINISHED_AT, finishedAt)
                        .set(BATCH.MESSAGE, message)
                        .where(BATCH.BATCH_ID.eq(batchId), BATCH.STATUS.eq(BatchStatus.pending))
                        .execute()
                == 1;
    }
}
