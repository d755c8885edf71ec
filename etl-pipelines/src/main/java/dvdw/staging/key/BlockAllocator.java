package dvdw.staging.key;

import static dvdw.schema.etl.Tables.KEY_BLOCK;

import dvdw.schema.etl.enums.KeyBlockKind;
import dvdw.warehouse.Warehouse;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Allocates the rows of {@code etl.key_block}. The load lock makes it their only writer, so it caches them all. */
final class BlockAllocator {
    static final int BLOCK_BITS = 31;

    private static final long FIRST_BLOCK_ID = 1L << (62 - BLOCK_BITS);
    private static final long MAX_BLOCK_COUNT = 1L << 22;

    private final Warehouse warehouse;
    private @Nullable Map<Long, KeyBlockKind> kindsByBlockId;
    private long nextBlockId = FIRST_BLOCK_ID;

    BlockAllocator(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Whether a plain integer may be its own id. If so, its block is reserved, so that no code gets the same id. */
    boolean reserveId(long id) {
        long blockId = id >> BLOCK_BITS;
        return blockId < FIRST_BLOCK_ID || blockId >= FIRST_BLOCK_ID + MAX_BLOCK_COUNT || reserveBlock(blockId);
    }

    /** Returns the block's id. The insert commits at once, because the error log of a refused batch refers to it. */
    synchronized long allocateBlock(KeyDomain domain, @Nullable String prefix) {
        while (getKinds().containsKey(nextBlockId)) {
            nextBlockId++;
        }
        insertBlock(nextBlockId, prefix == null ? KeyBlockKind.sequence : KeyBlockKind.prefix, domain, prefix);
        return nextBlockId;
    }

    private synchronized boolean reserveBlock(long blockId) {
        if (!getKinds().containsKey(blockId)) {
            insertBlock(blockId, KeyBlockKind.reserved, null, null);
        }
        return getKinds().get(blockId) == KeyBlockKind.reserved;
    }

    private void insertBlock(long blockId, KeyBlockKind kind, @Nullable KeyDomain domain, @Nullable String prefix) {
        warehouse
                .dslContext()
                .insertInto(KEY_BLOCK)
                .set(KEY_BLOCK.BLOCK_ID, blockId)
                .set(KEY_BLOCK.KIND, kind)
                .set(KEY_BLOCK.ENTITY, domain == null ? null : domain.entity())
                .set(KEY_BLOCK.SCOPE, domain == null ? null : domain.scope())
                .set(KEY_BLOCK.PREFIX, prefix)
                .execute();
        getKinds().put(blockId, kind);
    }

    private Map<Long, KeyBlockKind> getKinds() {
        if (kindsByBlockId == null) {
            kindsByBlockId = new HashMap<>(warehouse
                    .dslContext()
                    .select(KEY_BLOCK.BLOCK_ID, KEY_BLOCK.KIND)
                    .from(KEY_BLOCK)
                    .fetchMap(KEY_BLOCK.BLOCK_ID, KEY_BLOCK.KIND));
        }
        return kindsByBlockId;
    }
}
