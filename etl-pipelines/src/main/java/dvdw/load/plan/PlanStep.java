package dvdw.load.plan;

import dvdw.model.Bridge;
import dvdw.model.DateDimension;
import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.SourceTable;
import dvdw.model.TargetTable;

/** A node of the {@link LoadPlan}. */
public sealed interface PlanStep {
    record OpenSources() implements PlanStep {}

    record Extract(SourceTable table) implements PlanStep {}

    record Stage(SourceTable table) implements PlanStep {}

    record Transform(TargetTable target) implements PlanStep {}

    record Check() implements PlanStep {}

    record UpdateWatermarks() implements PlanStep {}

    record Publish() implements PlanStep {}

    /** The name in {@code etl.step_run}. Stored warehouses contain these names, so they must not change. */
    default String name() {
        return switch (this) {
            case OpenSources _ -> "open sources";
            case Extract _ -> "extract " + label();
            case Stage _ -> "stage " + label();
            case Transform(var target) -> target.name();
            case Check _ -> "check";
            case UpdateWatermarks _ -> "watermarks";
            case Publish _ -> "publish";
        };
    }

    /** Identifies the step within its phase. */
    default String label() {
        return switch (this) {
            case Extract(var table) -> table.name();
            case Stage(var table) -> table.name();
            default -> name();
        };
    }

    default LoadPhase phase() {
        return switch (this) {
            case OpenSources _ -> LoadPhase.OPEN;
            case Extract _ -> LoadPhase.EXTRACT;
            case Stage _ -> LoadPhase.STAGE;
            case Transform(DateDimension _), Transform(Dimension _) -> LoadPhase.DIMENSIONS;
            case Transform(Bridge _), Transform(Fact _) -> LoadPhase.FACTS;
            case Check _, UpdateWatermarks _, Publish _ -> LoadPhase.PUBLISH;
        };
    }

    default String description() {
        return switch (this) {
            case OpenSources _ -> "Finds each source's tables and columns.";
            case Extract _ -> "Streams the source's rows into a landing table.";
            case Stage(var table) -> "Appends new and changed rows to staging." + table.name() + ".";
            case Transform(var target) -> target.table().getComment();
            case Check _ -> "Runs the quality checks on the batch.";
            case UpdateWatermarks _ -> "Records how far each table was read.";
            case Publish _ -> "Marks the batch as published, and commits.";
        };
    }
}
