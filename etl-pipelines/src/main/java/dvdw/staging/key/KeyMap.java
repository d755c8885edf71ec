package dvdw.staging.key;

import static dvdw.schema.etl.Tables.BATCH;
import static dvdw.schema.etl.Tables.TEXT_KEY_ENTITY;

import dvdw.metadata.Batch;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.schema.etl.enums.BatchStatus;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.Extract;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.Warehouse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.impl.DSL;

/** The key map during one load. All tables share it, and may land in parallel. */
public final class KeyMap {
    private final Warehouse warehouse;
    private final Batch batch;
    private final List<SourceTable> modelTables;
    private final BlockAllocator allocator;
    private final Map<String, Map<String, String>> scopesBySource = new ConcurrentHashMap<>();
    private final Map<KeyDomain, CodeMapper> mappers = new HashMap<>();
    private final Map<KeyDomain, Boolean> publishedTextKeys = new HashMap<>();
    private final Set<KeyDomain> recordedTextKeys = new HashSet<>();

    public KeyMap(Warehouse warehouse, Batch batch, List<SourceTable> modelTables) {
        this.warehouse = warehouse;
        this.batch = batch;
        this.modelTables = modelTables;
        this.allocator = new BlockAllocator(warehouse);
    }

    /** Resolves the source's {@code local_keys}. Call it before any of its {@code extracts} is read. */
    public void addSource(SourceSettings source, List<Extract> extracts) {
        scopesBySource.put(
                source.name(),
                new ScopeResolver(warehouse.dslContext(), batch, modelTables, source).resolveScopes(extracts));
    }

    KeyDomain getDomain(String sourceName, Column column) {
        String entity = column.findEntity(modelTables);
        return new KeyDomain(
                entity, scopesBySource.getOrDefault(sourceName, Map.of()).getOrDefault(entity, KeyDomain.SHARED_SCOPE));
    }

    boolean isFact(KeyDomain domain) {
        return modelTables.stream()
                .anyMatch(table -> table.name().equals(domain.entity())
                        && table.findEventTime().isPresent());
    }

    /** Whether a plain integer may be its own id, which it may unless its block belongs to codes. */
    boolean reserveId(long id) {
        return allocator.reserveId(id);
    }

    synchronized CodeMapper getMapper(KeyDomain domain) {
        return mappers.computeIfAbsent(domain, _ -> new CodeMapper(warehouse, allocator, domain));
    }

    /** Ignores this batch, so that the result does not depend on the order in which its tables land. */
    synchronized boolean hasPublishedTextKeys(KeyDomain domain) {
        return publishedTextKeys.computeIfAbsent(
                domain,
                _ -> warehouse
                        .dslContext()
                        .fetchExists(
                                TEXT_KEY_ENTITY.join(BATCH).using(BATCH.BATCH_ID),
                                TEXT_KEY_ENTITY.ENTITY.eq(domain.entity()),
                                TEXT_KEY_ENTITY.SCOPE.eq(domain.scope()),
                                BATCH.STATUS.eq(BatchStatus.published)));
    }

    /** Whether an earlier batch staged a row of the domain's entity. */
    boolean hasPublishedRows(KeyDomain domain) {
        return modelTables.stream()
                .filter(table -> table.name().equals(domain.entity()))
                .anyMatch(table -> warehouse
                        .dslContext()
                        .fetchExists(
                                DSL.table(new ChangeLogTable(table).getName()),
                                DSL.condition("etl_batch_id < ?", batch.id())));
    }

    synchronized void recordTextKeys(KeyDomain domain) {
        if (!hasPublishedTextKeys(domain) && recordedTextKeys.add(domain)) {
            warehouse
                    .dslContext()
                    .insertInto(
                            TEXT_KEY_ENTITY, TEXT_KEY_ENTITY.ENTITY, TEXT_KEY_ENTITY.SCOPE, TEXT_KEY_ENTITY.BATCH_ID)
                    .values(domain.entity(), domain.scope(), batch.id())
                    .execute();
        }
    }
}
