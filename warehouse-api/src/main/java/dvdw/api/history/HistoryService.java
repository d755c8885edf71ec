package dvdw.api.history;

import dvdw.api.history.MemberVersion.AttributeChange;
import dvdw.api.history.PersonHistory.DailyRentalCount;
import dvdw.api.history.PersonHistory.Rental;
import dvdw.api.key.KeyService;
import dvdw.api.paging.PageRequest;
import dvdw.api.paging.PagedResult;
import dvdw.api.snapshot.StoreLabel;
import dvdw.model.Dimension;
import dvdw.warehouse.Failure;
import dvdw.warehouse.KeyCodes;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads the history of dimension members. An {@code id} is a natural key. Each method reads one snapshot. */
public final class HistoryService {
    private final Warehouse warehouse;

    public HistoryService(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Oldest first. {@code keyText} is the member's id or code; an unknown one is a usage error. */
    public List<MemberVersion> listVersions(MemberType type, String keyText) {
        List<MemberVersion> versions = new KeyService(warehouse)
                .findId(type.getDimension(), keyText)
                .map(id -> fetchVersions(warehouse.dslContext(), type, id))
                .orElse(List.of());
        if (versions.isEmpty()) {
            throw Failure.usage("The warehouse has no " + type.name().toLowerCase(Locale.ROOT) + " " + keyText
                    + ". Specify the " + type.getDimension().naturalKey().getName() + " that the source uses.");
        }
        return versions;
    }

    /**
     * An exact id match first, then by descending version count.
     *
     * @param searchText an id or code, or a case-insensitive substring of a name; empty matches everyone
     */
    public Map<PersonType, PagedResult<PersonSummary>> searchPeople(String searchText, PageRequest page) {
        return warehouse.inReadTransaction(transaction -> {
            Map<PersonType, PagedResult<PersonSummary>> results = new EnumMap<>(PersonType.class);
            for (PersonType type : PersonType.values()) {
                SqlFile query = buildQuery("search_people.sql", type).with("search_text", searchText);
                results.put(type, page.fetchPage(transaction, query, row -> row.into(PersonSummary.class)));
            }
            return results;
        });
    }

    public Optional<PersonHistory> findPersonHistory(PersonType type, long id, PageRequest rentalPage) {
        return warehouse.inReadTransaction(transaction -> {
            List<MemberVersion> versions = fetchVersions(transaction, type.getMemberType(), id);
            if (versions.isEmpty()) {
                return Optional.empty();
            }
            SqlFile dailyCounts = buildQuery("daily_rental_counts.sql", type).with("id", id);
            SqlFile rentals = buildQuery("rentals.sql", type).with("id", id);
            return Optional.of(new PersonHistory(
                    type,
                    id,
                    transaction.fetchValue(DSL.field("dw.key_text({0})", String.class, DSL.val(id))),
                    fetchDisplayName(transaction, versions.getFirst(), id),
                    versions,
                    transaction.fetch(dailyCounts.toSql()).into(DailyRentalCount.class),
                    rentalPage.fetchPage(transaction, rentals, row -> row.into(Rental.class)),
                    StoreLabel.fetchAll(transaction).stream()
                            .collect(Collectors.toMap(StoreLabel::id, StoreLabel::name))));
        });
    }

    private static List<MemberVersion> fetchVersions(DSLContext transaction, MemberType type, long id) {
        Dimension dimension = type.getDimension();
        List<MemberVersion> versions = new ArrayList<>();
        for (Record row : transaction
                .selectFrom(dimension.table())
                .where(dimension.naturalKey().eq(id))
                .orderBy(DSL.field(DSL.name("version")))
                .fetch()) {
            Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
            KeyCodes codes = KeyCodes.fetch(
                    transaction, type.listAttributeNames().stream().map(row::get));
            type.listAttributeNames().forEach(column -> attributes.put(column, codes.translate(row.get(column))));
            versions.add(new MemberVersion(
                    row.get("version", int.class),
                    row.get("effective_date", Instant.class),
                    row.get("expiry_date", Instant.class),
                    row.get("is_current", boolean.class),
                    attributes,
                    listChanges(
                            versions.isEmpty() ? Map.of() : versions.getLast().attributes(), attributes)));
        }
        return versions;
    }

    /** {@code previous} is empty for a first version, whose false flags are not changes. */
    private static List<AttributeChange> listChanges(
            Map<String, @Nullable Object> previous, Map<String, @Nullable Object> current) {
        return current.keySet().stream()
                .map(column -> new AttributeChange(column, previous.get(column), current.get(column)))
                .filter(change -> !Objects.equals(change.oldValue(), change.newValue()))
                .filter(change -> !previous.isEmpty() || !Boolean.FALSE.equals(change.newValue()))
                .toList();
    }

    /** Names are Type 1 attributes, so every version has the same. */
    private static String fetchDisplayName(DSLContext transaction, MemberVersion version, long id) {
        return transaction.fetchValue(DSL.field(
                "analytics.person({0}, {1}, {2})",
                String.class,
                DSL.val(version.attributes().get("first_name"), String.class),
                DSL.val(version.attributes().get("last_name"), String.class),
                DSL.val(id)));
    }

    private static SqlFile buildQuery(String fileName, PersonType type) {
        Dimension dimension = type.getMemberType().getDimension();
        return SqlFile.of(HistoryService.class, fileName)
                .with("dimension", dimension.table())
                .with("code", DSL.name(dimension.source().name() + "_code"))
                .with("surrogate_key", DSL.name(dimension.surrogateKey().getName()))
                .with("natural_key", DSL.name(dimension.naturalKey().getName()));
    }
}
