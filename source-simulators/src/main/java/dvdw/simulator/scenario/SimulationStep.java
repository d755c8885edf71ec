package dvdw.simulator.scenario;

import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.story.Fault;
import java.time.LocalDate;
import java.util.List;

/** A range of days that is simulated and then written as a unit. A step with faults is one day long. */
public record SimulationStep(int firstDay, int days, List<Fault> faults) {
    public SimulationStep {
        faults = faults.stream().distinct().sorted().toList();
    }

    /** The first day after the step. */
    public int getEndDay() {
        return firstDay + days;
    }

    public LocalDate getLastDate() {
        return SimulationCalendar.toDate(getEndDay() - 1);
    }

    public boolean isFirst() {
        return firstDay == 0;
    }

    public boolean hasFault(Fault fault) {
        return faults.contains(fault);
    }
}
