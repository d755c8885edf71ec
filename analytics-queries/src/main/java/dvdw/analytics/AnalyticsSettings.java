package dvdw.analytics;

import dvdw.settings.Setting;
import dvdw.warehouse.Warehouse;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** The thresholds and costs. The view {@code analytics.settings} lists them, and every metric reads them there. */
public final class AnalyticsSettings {
    /** One setting, with its effective value. */
    public record Entry(
            String name,
            BigDecimal value,
            BigDecimal defaultValue,
            BigDecimal minValue,
            BigDecimal maxValue,
            String description) {}

    private AnalyticsSettings() {}

    public static List<Entry> read(DSLContext sql) {
        return sql.fetch(
                        "select name, value, default_value, lowest, highest, meaning from analytics.settings order by 1")
                .map(row -> new Entry(
                        row.get(0, String.class),
                        row.get(1, BigDecimal.class),
                        row.get(2, BigDecimal.class),
                        row.get(3, BigDecimal.class),
                        row.get(4, BigDecimal.class),
                        row.get(5, String.class)));
    }

    /**
     * Stores the {@code analytics} section of a {@code dvdw.yaml} in the warehouse. Without that file the stored
     * settings stay, so that a reader of a shared warehouse does not reset them for other users.
     */
    public static void apply(Setting settingsFile, Warehouse warehouse) {
        if (!findChanges(settingsFile, warehouse).isEmpty()) {
            saveSection(settingsFile.get("analytics"), warehouse);
        }
    }

    /**
     * Like {@link #apply}, for a command that otherwise only reads. If the file has no {@code analytics} section or the
     * connection is read-only, the stored settings stay and {@code onWarning} receives the differences.
     */
    public static void applyIfWritable(Setting settingsFile, Warehouse warehouse, Consumer<String> onWarning) {
        List<Entry> changes = findChanges(settingsFile, warehouse);
        if (changes.isEmpty()) {
            return;
        }
        Setting section = settingsFile.get("analytics");
        if (section.isPresent() && isWritable(warehouse)) {
            saveSection(section, warehouse);
            return;
        }
        onWarning.accept("The metrics use the warehouse's analytics settings, which differ from dvdw.yaml: "
                + changes.stream()
                        .map(entry -> entry.name() + " is " + entry.value())
                        .collect(Collectors.joining(", "))
                + (section.isPresent()
                        ? ". This connection may not change them."
                        : ". To restore the defaults, put `analytics: {}` in dvdw.yaml."));
    }

    /** The stored entries whose value differs from the file's, or from the default if the file omits them. */
    private static List<Entry> findChanges(Setting settingsFile, Warehouse warehouse) {
        if (!settingsFile.isPresent()) {
            return List.of();
        }
        List<Entry> entries = read(warehouse.dslContext());
        Map<String, BigDecimal> values = parseSection(settingsFile.get("analytics"), entries);
        return entries.stream()
                .filter(entry -> entry.value().compareTo(values.get(entry.name())) != 0)
                .toList();
    }

    private static Map<String, BigDecimal> parseSection(Setting section, List<Entry> entries) {
        section.allowing(entries.stream().map(Entry::name).toArray(String[]::new));
        Map<String, BigDecimal> values = new HashMap<>();
        entries.forEach(entry -> values.put(entry.name(), parseValue(entry, section.get(entry.name()))));
        if (values.getOrDefault("active_days", BigDecimal.ZERO).compareTo(values.get("dormant_days")) > 0) {
            throw section.createError("must not have more active_days than dormant_days");
        }
        return values;
    }

    /** False for a role without the privileges, and for a read-only session, as on a standby. */
    private static boolean isWritable(Warehouse warehouse) {
        return warehouse.dslContext().fetchExists(DSL.selectOne().where("""
                has_table_privilege('analytics.chosen_setting', 'insert')
                and has_table_privilege('analytics.chosen_setting', 'delete')
                and current_setting('transaction_read_only') = 'off'
                """));
    }

    private static void saveSection(Setting section, Warehouse warehouse) {
        warehouse.inWriteTransaction(sql -> {
            Map<String, BigDecimal> values = parseSection(section, read(sql));
            sql.execute("lock table analytics.chosen_setting in exclusive mode; delete from analytics.chosen_setting");
            section.entries()
                    .keySet()
                    .forEach(name ->
                            sql.execute("insert into analytics.chosen_setting values (?, ?)", name, values.get(name)));
            return values;
        });
    }

    private static BigDecimal parseValue(Entry entry, Setting setting) {
        BigDecimal value = setting.number().orElse(entry.defaultValue());
        int decimals = entry.maxValue().scale();
        if (value.compareTo(entry.minValue()) < 0
                || value.compareTo(entry.maxValue()) > 0
                || value.stripTrailingZeros().scale() > decimals) {
            throw setting.createError("must be " + (decimals == 0 ? "an integer" : "a decimal") + " from "
                    + entry.minValue() + " to " + entry.maxValue());
        }
        return value.setScale(decimals);
    }
}
