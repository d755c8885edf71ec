package dvdw.job.step;

import dvdw.settings.Setting;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A step's option values: validated at parse time if they contain no variable, and otherwise evaluated on each run. */
public final class Values {
    public static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    private static final Pattern NAME = Pattern.compile("\\w+");

    private Values() {}

    public static <T> Supplier<Optional<T>> optional(Setting setting, Function<Setting, Optional<T>> parser) {
        Supplier<Optional<T>> value = () -> parser.apply(setting);
        if (isConstant(setting)) {
            Optional<T> constant = value.get();
            return () -> constant;
        }
        return value;
    }

    public static <T> Supplier<T> required(Setting setting, Function<Setting, Optional<T>> parser) {
        if (!setting.isPresent()) {
            throw setting.createError("is missing");
        }
        Supplier<Optional<T>> value = optional(setting, parser);
        return () -> value.get().orElseThrow();
    }

    /** Requires a setting without variables, for values that define the job's structure. */
    public static Setting requireConstant(Setting setting) {
        if (!isConstant(setting)) {
            throw setting.createError("cannot contain a variable");
        }
        return setting;
    }

    /** The items that contain no variable, and so can be validated before the job runs. */
    static List<Setting> filterConstants(List<Setting> items) {
        return items.stream().filter(Values::isConstant).toList();
    }

    private static boolean isConstant(Setting setting) {
        return findVariables(setting.getRawText().orElse("")).isEmpty();
    }

    /** The name of a variable to be set. */
    public static String parseVariableName(Setting setting) {
        return setting.getRawText()
                .filter(NAME.asMatchPredicate())
                .orElseThrow(() -> setting.createError("must be a variable's name: letters, digits and _"));
    }

    public static Optional<LocalDate> parseDay(Setting setting) {
        return setting.as("a day, such as 2024-03-01", LocalDate::parse);
    }

    public static boolean isList(Setting setting) {
        // Setting.items() returns a scalar as a list of itself.
        return setting.isPresent() && !setting.items().equals(List.of(setting));
    }

    public static List<String> findVariables(String text) {
        return VARIABLE.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
