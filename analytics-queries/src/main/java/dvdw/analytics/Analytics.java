package dvdw.analytics;

import static dvdw.schema.dw.Tables.DIM_CUSTOMER;
import static dvdw.schema.dw.Tables.DIM_STORE;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.inline;
import static org.jooq.impl.DSL.name;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.Record;
import org.jooq.Result;
import org.jooq.impl.DSL;

/** Runs the metric functions. Within one {@code Warehouse.inReadTransaction}, all calls see the same published batch. */
public final class Analytics {
    private static final int MAX_SUGGESTED_STORES = 20;

    private final DSLContext sql;
    private final Language language;

    public Analytics(DSLContext sql, Language language) {
        this.sql = sql;
        this.language = language;
    }

    /** A metric's rows, in the order that its function defines. None if the warehouse lacks data that it requires. */
    public Result<Record> fetch(Metric metric, MetricFilter filter) {
        return sql.fetch("select * from {0} where {1}", buildFunctionCall(metric, filter), hasRequiredData(metric));
    }

    /** Like {@link #fetch}, with each customer's current phone number and e-mail address. */
    public Result<Record> fetchWithContacts(Metric metric, MetricFilter filter) {
        if (!metric.listsCustomers()) {
            throw Failure.usage(metric.id() + " lists no customers.")
                    .withRemedy("Omit the contact details", Parameter.CONTACTS);
        }
        Result<Record> rows = sql.fetch(
                "select metric.*, {1}, {2} from {0} with ordinality as metric left join {3} on {4} where {5} order by ordinality",
                buildFunctionCall(metric, filter),
                DIM_CUSTOMER.PHONE,
                DIM_CUSTOMER.EMAIL,
                DIM_CUSTOMER,
                DIM_CUSTOMER
                        .CUSTOMER_ID
                        .eq(field(name("metric", "customer_id"), Long.class))
                        .and(DIM_CUSTOMER.IS_CURRENT),
                hasRequiredData(metric));
        return rows.into(rows.fieldStream()
                .filter(column -> !column.getName().equals("ordinality"))
                .toArray(Field<?>[]::new));
    }

    /** Empty until a rental has been loaded. */
    public Optional<DataDateRange> fetchDateRange() {
        return sql.fetchOptional("select * from analytics.warehouse where today is not null")
                .map(row -> new DataDateRange(
                        row.get("first_rental", LocalDate.class),
                        row.get("today", LocalDate.class),
                        row.get("loaded_at", OffsetDateTime.class)
                                .atZoneSameInstant(ZoneId.of(row.get("timezone", String.class)))));
    }

    /** Fails for an unknown {@code storeId}, whose empty results would look like a store without transactions. */
    public String fetchStoreName(long storeId) {
        return sql.select(createStoreLabelField())
                .from(DIM_STORE)
                .where(DIM_STORE.STORE_ID.eq(storeId))
                .fetchOptional(0, String.class)
                .orElseThrow(() -> !sql.fetchExists(DIM_STORE, DIM_STORE.STORE_ID.isNotNull())
                        ? Failure.usage("There is no store " + storeId + ". The warehouse has no stores.")
                        : Failure.usage("There is no store " + storeId + ". The first store ids are: "
                                + sql.select(field("dw.key_text({0})", String.class, DIM_STORE.STORE_ID))
                                        .from(DIM_STORE)
                                        .where(DIM_STORE.STORE_ID.isNotNull())
                                        .orderBy(DIM_STORE.STORE_ID)
                                        .limit(MAX_SUGGESTED_STORES)
                                        .collect(mapping(store -> String.valueOf(store.value1()), joining(", ")))
                                + "."));
    }

    /** A dimension member's display name, as in the metrics. */
    public static Field<String> createLabelField(Field<String> name, Field<Long> id) {
        return field("analytics.label({0}, {1})", String.class, name, id);
    }

    /** A store's display name, as in the metrics. */
    public static Field<String> createStoreLabelField() {
        return field("analytics.store_label({0}, {1})", String.class, DIM_STORE.NAME, DIM_STORE.STORE_ID);
    }

    private Field<Boolean> hasRequiredData(Metric metric) {
        return inline(MissingData.fetchFor(sql, metric).listRequired(metric).isEmpty());
    }

    private QueryPart buildFunctionCall(Metric metric, MetricFilter filter) {
        List<QueryPart> arguments = new ArrayList<>();
        if (metric.timeGrain() == Metric.TimeGrain.PERIOD) {
            arguments.add(inline(filter.firstDay(), LocalDate.class));
        }
        arguments.add(inline(filter.lastDay(), LocalDate.class));
        arguments.add(inline(filter.store(), Long.class));
        if (filter.store() != null) {
            fetchStoreName(filter.store());
        }
        if (filter.level() != null) {
            if (!metric.hasCategoryLevels()) {
                throw Failure.usage(metric.id() + " is not grouped by category.")
                        .withRemedy("Omit the category level", Parameter.CATEGORY_LEVEL);
            }
            arguments.add(inline(filter.level()));
        }
        if (metric == Metric.CHURN_RISK) {
            arguments.add(inline(language.code()));
        }
        return DSL.sql("{0}({1})", name("analytics", metric.getFunctionName()), DSL.list(arguments));
    }
}
