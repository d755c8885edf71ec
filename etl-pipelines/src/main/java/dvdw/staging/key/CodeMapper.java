package dvdw.staging.key;

import static dvdw.schema.etl.Tables.KEY_BLOCK;

import dvdw.source.parse.KeySyntax;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Maps the codes of one domain to ids. A code that ends in digits is computed from the block of its prefix, which
 * keeps such codes in order and needs no lookup. Any other is stored in {@code etl.key_map}.
 */
final class CodeMapper {
    /** Never raise this: a prefix that found no free block has its codes in {@code etl.key_map}, under other ids. */
    private static final int MAX_PREFIX_COUNT = 1024;

    private static final int MAX_DIGIT_COUNT = 9;
    private static final int MAX_CACHED_CODES = 20_000;
    private static final long NO_ID = 0;

    private final Warehouse warehouse;
    private final BlockAllocator allocator;
    private final KeyDomain domain;
    private final Map<String, Long> blockIdsByPrefix = new HashMap<>();
    private final Map<String, Long> cachedIds = new HashMap<>();
    private @Nullable Long sequenceBlockId;

    CodeMapper(Warehouse warehouse, BlockAllocator allocator, KeyDomain domain) {
        this.warehouse = warehouse;
        this.allocator = allocator;
        this.domain = domain;
        for (var block : warehouse
                .dslContext()
                .select(KEY_BLOCK.PREFIX, KEY_BLOCK.BLOCK_ID)
                .from(KEY_BLOCK)
                .where(KEY_BLOCK.ENTITY.eq(domain.entity()), KEY_BLOCK.SCOPE.eq(domain.scope()))
                .fetch()) {
            if (block.value1() == null) {
                sequenceBlockId = block.value2();
            } else {
                blockIdsByPrefix.put(block.value1(), block.value2());
            }
        }
    }

    /** Returns the id of each code, with at most one lookup in {@code etl.key_map}. */
    synchronized long[] mapCodes(List<String> codes) {
        long[] ids = new long[codes.size()];
        List<Integer> uncachedIndexes = new ArrayList<>();
        for (int index = 0; index < ids.length; index++) {
            ids[index] = computeId(codes.get(index));
            if (ids[index] == NO_ID) {
                ids[index] = cachedIds.getOrDefault(codes.get(index), NO_ID);
            }
            if (ids[index] == NO_ID) {
                uncachedIndexes.add(index);
            }
        }
        if (!uncachedIndexes.isEmpty()) {
            cacheIds(uncachedIndexes.stream().map(codes::get).distinct().toArray(String[]::new));
            uncachedIndexes.forEach(index -> ids[index] = cachedIds.getOrDefault(codes.get(index), NO_ID));
        }
        return ids;
    }

    /** The offset in the block is a 1 followed by the digits, so that {@code R-7} and {@code R-007} differ. */
    private long computeId(String code) {
        int start = code.length();
        long number = 0;
        long magnitude = 1;
        while (start > 0 && code.length() - start < MAX_DIGIT_COUNT && KeySyntax.isDigit(code.charAt(start - 1))) {
            number += magnitude * (code.charAt(--start) - '0');
            magnitude *= 10;
        }
        if (start == code.length() || KeySyntax.isUuid(code)) {
            return NO_ID;
        }
        String prefix = code.substring(0, start);
        Long blockId = blockIdsByPrefix.get(prefix);
        if (blockId == null && blockIdsByPrefix.size() < MAX_PREFIX_COUNT) {
            blockId = allocator.allocateBlock(domain, prefix);
            blockIdsByPrefix.put(prefix, blockId);
        }
        return blockId == null ? NO_ID : (blockId << BlockAllocator.BLOCK_BITS) + magnitude + number;
    }

    private void cacheIds(String[] codes) {
        if (sequenceBlockId == null) {
            sequenceBlockId = allocator.allocateBlock(domain, null);
        }
        long blockId = sequenceBlockId;
        Long[] ids = warehouse.inWriteTransaction(transaction -> {
            // The table grows faster than its statistics are updated.
            transaction.execute("set local enable_seqscan = off");
            return transaction
                    .fetchSingle(
                            ClasspathResources.readText(CodeMapper.class, "map_codes.sql"),
                            DSL.inline(blockId),
                            DSL.val(codes))
                    .get(0, Long[].class);
        });
        if (cachedIds.size() > MAX_CACHED_CODES) {
            cachedIds.clear();
        }
        for (int index = 0; index < codes.length; index++) {
            cachedIds.put(codes[index], ids[index]);
        }
    }
}
