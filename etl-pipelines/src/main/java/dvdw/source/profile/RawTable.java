package dvdw.source.profile;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file, sheet or database table under its own column names.
 *
 * @param name the value of {@code from} that selects it
 * @param scanner passes each row, by column name, to a visitor, until that returns false
 */
public record RawTable(String name, Consumer<Predicate<Map<String, @Nullable String>>> scanner) {}
