package dvdw.warehouse;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Replaces mapped ids in output with their codes. Plain integers cost no query. */
public final class KeyCodes {
    private static final long MIN_MAPPED_ID = 1L << 62;

    private final Map<Long, MappedKey> keysById = new HashMap<>();

    private KeyCodes() {}

    /** Looks up the mapped ids among {@code values}, in one query. */
    public static KeyCodes fetch(DSLContext sql, Stream<? extends @Nullable Object> values) {
        Long[] ids = values.filter(value -> value instanceof Long id && id >= MIN_MAPPED_ID)
                .distinct()
                .toArray(Long[]::new);
        var codes = new KeyCodes();
        if (ids.length > 0) {
            sql.fetch(
                            "select id, code from unnest(?) as id, dw.fetch_key_code(id) as code where code is not null",
                            (Object) ids)
                    .into(MappedKey.class)
                    .forEach(key -> codes.keysById.put(key.id(), key));
        }
        return codes;
    }

    /** A {@link MappedKey} for a mapped id, and any other value unchanged. */
    public @Nullable Object translate(@Nullable Object value) {
        return value instanceof Long id && keysById.containsKey(id) ? keysById.get(id) : value;
    }
}
