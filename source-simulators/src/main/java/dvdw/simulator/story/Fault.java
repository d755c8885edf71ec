package dvdw.simulator.story;

import dvdw.warehouse.Failure;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A fault that can be injected into a source, on one day. Several are injected in declaration order. */
public enum Fault {
    HARD_DELETES,
    LONG_TRANSACTION,
    LATE_FACTS,
    VOLUME_DROP,
    LATE_CHANGE,
    REGISTERED_TWICE,
    ZERO_AMOUNTS,
    CLOCK_SET_BACK,
    DIRTY_ROWS,
    DUPLICATE_ROWS,
    RENAMED_COLUMN,
    MISSING_FILE,
    FLAKY_API;

    public static Fault findByName(String name) {
        return Arrays.stream(values())
                .filter(fault -> fault.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.usage("There is no fault \"" + name + "\". Choose from "
                        + Arrays.stream(values()).map(Fault::toString).collect(Collectors.joining(", ")) + "."));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
