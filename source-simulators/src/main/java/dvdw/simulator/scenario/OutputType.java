package dvdw.simulator.scenario;

import dvdw.simulator.story.Fault;

/** The kinds of output to which a simulation can be written. */
public enum OutputType {
    MULTI_SYSTEM("the five source systems"),
    DIRECTORY("one directory"),
    /** Stores only the current state of each row, so intermediate changes between two loads are lost. */
    DATABASE("one database");

    private final String label;

    OutputType(String label) {
        this.label = label;
    }

    public boolean canInject(Fault fault) {
        return switch (fault) {
            case LATE_FACTS, VOLUME_DROP, REGISTERED_TWICE, ZERO_AMOUNTS, DIRTY_ROWS -> true;
            case HARD_DELETES, LONG_TRANSACTION, CLOCK_SET_BACK, RENAMED_COLUMN -> this != DIRECTORY;
            case LATE_CHANGE, DUPLICATE_ROWS -> this != DATABASE;
            case MISSING_FILE, FLAKY_API -> this == MULTI_SYSTEM;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
