package dvdw.job.step;

import dvdw.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A step's options, written either as a mapping or, in the short form, as only the value of the primary option. */
record StepOptions(Setting definition, String primaryKey) {
    static StepOptions of(Setting definition, String... options) {
        return new StepOptions(definition.isSection() ? definition.allowing(options) : definition, options[0]);
    }

    Setting getPrimary() {
        return definition.isSection() ? definition.get(primaryKey) : definition;
    }

    /** An option other than the primary one; absent in the short form. */
    <T> Supplier<Optional<T>> getOptional(String key, Function<Setting, Optional<T>> parser) {
        return definition.isSection() ? Values.optional(definition.get(key), parser) : Optional::empty;
    }

    List<Setting> getList(String key) {
        return definition.isSection() ? definition.get(key).items() : List.of();
    }
}
