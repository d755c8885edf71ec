package dvdw.simulator.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the source systems write the chain's keys. The chain itself always numbers its rows. */
public enum KeyFormat {
    INTEGER,
    /** Codes such as {@code M-00041}. Actors and categories keep their numbers, so the link tables have both kinds. */
    TEXT;

    /** A code is {@code prefix} and the number, zero-padded to at least {@code digitCount} digits. */
    private record CodePattern(String prefix, int digitCount) implements UnaryOperator<@Nullable Object> {
        @Override
        public @Nullable Object apply(@Nullable Object value) {
            if (!(value instanceof Integer id)) {
                return value;
            }
            String digits = id.toString();
            return prefix + "0".repeat(Math.max(0, digitCount - digits.length())) + digits;
        }
    }

    private record TextKeyRecord(SakilaTable table, int id, long updatedAt, SourceRecord original)
            implements SourceRecord {
        @Override
        public List<@Nullable Object> getValues() {
            List<@Nullable Object> values = new ArrayList<>(original.getValues());
            List<UnaryOperator<@Nullable Object>> formatters = TEXT_FORMATTERS.getOrDefault(table, List.of());
            for (int index = 0; index < formatters.size(); index++) {
                values.set(index, formatters.get(index).apply(values.get(index)));
            }
            return values;
        }
    }

    private static final Map<SakilaTable, CodePattern> CODE_PATTERNS = Map.ofEntries(
            Map.entry(SakilaTable.COUNTRY, new CodePattern("CO-", 2)),
            Map.entry(SakilaTable.CITY, new CodePattern("CI-", 3)),
            Map.entry(SakilaTable.ADDRESS, new CodePattern("A-", 5)),
            Map.entry(SakilaTable.CUSTOMER, new CodePattern("M-", 5)),
            Map.entry(SakilaTable.STORE, new CodePattern("S-", 2)),
            Map.entry(SakilaTable.STAFF, new CodePattern("EMP-", 3)),
            Map.entry(SakilaTable.LANGUAGE, new CodePattern("L-", 1)),
            Map.entry(SakilaTable.FILM, new CodePattern("F-", 4)),
            Map.entry(SakilaTable.INVENTORY, new CodePattern("DVD", 6)),
            Map.entry(SakilaTable.RENTAL, new CodePattern("R-", 7)),
            Map.entry(SakilaTable.PAYMENT, new CodePattern("P-", 7)));

    private static final Map<SakilaTable, List<UnaryOperator<@Nullable Object>>> TEXT_FORMATTERS = Arrays.stream(
                    SakilaTable.values())
            .collect(Collectors.toUnmodifiableMap(
                    Function.identity(),
                    table -> table.getColumns().stream().map(TEXT::getFormatter).toList()));

    /** Formats the ids in a key or foreign key column, such as {@code manager_staff_id}, and keeps any other value. */
    public UnaryOperator<@Nullable Object> getFormatter(String column) {
        for (Map.Entry<SakilaTable, CodePattern> pattern : CODE_PATTERNS.entrySet()) {
            if (this == TEXT && column.endsWith(pattern.getKey() + "_id")) {
                return pattern.getValue();
            }
        }
        return value -> value;
    }

    public String formatKey(SakilaTable table, int id) {
        return String.valueOf(getFormatter(table + "_id").apply(id));
    }

    /** The row as a source system publishes it. */
    public SourceRecord formatRow(SourceRecord row) {
        return this == TEXT ? new TextKeyRecord(row.table(), row.id(), row.updatedAt(), row) : row;
    }
}
