package dvdw.api.key;

import dvdw.model.Dimension;
import dvdw.star.RentalStar;
import dvdw.warehouse.Failure;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jooq.impl.DSL;

/** Resolves a natural key as its source writes it. {@code north/17} selects a local key of the source north. */
public record KeyService(Warehouse warehouse) {
    /** An integer is returned even if there is no such store, so that the metric's own error lists the stores. */
    public long resolveStoreId(String keyText) {
        return findId(RentalStar.STORES, keyText)
                .or(() -> parseInteger(keyText))
                .orElseThrow(() -> Failure.usage(
                        "There is no store " + keyText + ". `dvdw query stores` lists the stores' keys."));
    }

    /** Empty if the dimension has no such member. Throws if several sources have that local key. */
    public Optional<Long> findId(Dimension dimension, String keyText) {
        List<Long> ids = warehouse
                .dslContext()
                .fetch(SqlFile.of(KeyService.class, "member_ids.sql")
                        .with("dimension", dimension.table())
                        .with("natural_key", DSL.name(dimension.naturalKey().getName()))
                        .with("entity", dimension.source().name())
                        .with("key_text", keyText.strip())
                        .with("integer_key", parseInteger(keyText).orElse(null))
                        .toSql())
                .getValues(0, Long.class);
        if (ids.size() > 1) {
            throw Failure.usage(ids.size() + " sources have the "
                    + dimension.source().name() + " " + keyText
                    + " as a local key. Prefix it with the source's name in dvdw.yaml, as in north/" + keyText + ".");
        }
        return ids.stream().findFirst();
    }

    private static Optional<Long> parseInteger(String text) {
        return Optional.of(text.strip())
                .filter(digits -> digits.matches("[-+]?\\d+"))
                .map(BigInteger::new)
                .filter(number -> number.bitLength() < Long.SIZE)
                .map(BigInteger::longValue);
    }
}
