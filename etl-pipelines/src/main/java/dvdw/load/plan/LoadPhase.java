package dvdw.load.plan;

/** Groups the steps of a load for display. No step depends on a step of a later phase. */
public enum LoadPhase {
    OPEN,
    EXTRACT,
    STAGE,
    DIMENSIONS,
    FACTS,
    PUBLISH
}
