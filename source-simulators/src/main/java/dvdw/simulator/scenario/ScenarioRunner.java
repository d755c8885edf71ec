package dvdw.simulator.scenario;

import dvdw.simulator.model.Chain;
import dvdw.simulator.model.DailyEvents;
import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.Plan;
import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.Rental;
import dvdw.simulator.story.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs a chain step by step, injects each step's faults, and emits the rows that its source systems publish. */
public final class ScenarioRunner {
    private static final int DELETED_RENTAL_COUNT = 3;

    private final Chain chain;
    private final OutputType outputType;
    private final KeyFormat keyFormat;
    private final List<String> faultDescriptions = new ArrayList<>();
    private final List<SourceRecord> deferredRows = new ArrayList<>();
    private final Set<Integer> deletedRentalIds = new HashSet<>();
    private DailyEvents previousDay = new DailyEvents(-1);

    public ScenarioRunner(Plan plan, OutputType outputType) {
        this.chain = new Chain(plan);
        this.outputType = outputType;
        this.keyFormat = plan.keyFormat();
    }

    /** A description of each fault injected so far. */
    public List<String> getFaultDescriptions() {
        return List.copyOf(faultDescriptions);
    }

    /** Steps must be run in order. */
    public void runStep(SimulationStep step, RecordSink sink) {
        deferredRows.forEach(sink::putRow);
        deferredRows.clear();
        if (step.hasFault(Fault.HARD_DELETES)) {
            recordFault(step, Fault.HARD_DELETES, deleteRentals(sink));
        }
        for (int i = 0; i < step.days(); i++) {
            DailyEvents day = chain.nextDay();
            List<SourceRecord> rows = collectRows(day, step);
            var injector = new FaultInjector(chain, outputType, keyFormat, day, rows, deferredRows);
            for (Fault fault : step.faults()) {
                injector.injectFault(fault).ifPresent(description -> recordFault(step, fault, description));
            }
            rows.forEach(sink::putRow);
            previousDay = day;
        }
    }

    /** A rental that starts and is returned within one step is emitted once, with its return date. */
    private List<SourceRecord> collectRows(DailyEvents day, SimulationStep step) {
        long start = SimulationCalendar.toTimestamp(step.firstDay(), 0);
        long end = SimulationCalendar.toTimestamp(step.getEndDay(), 0);
        List<SourceRecord> rows = new ArrayList<>(day.changes());
        for (Rental rental : day.returns()) {
            if (rental.rentedAt() < start && !deletedRentalIds.contains(rental.id())) {
                rows.add(rental.asOf(end));
            }
        }
        day.rentals().forEach(rental -> rows.add(rental.asOf(end)));
        for (Payment payment : day.payments()) {
            if (deletedRentalIds.isEmpty()
                    || !deletedRentalIds.contains(payment.rental().id())) {
                rows.add(payment);
            }
        }
        return rows;
    }

    private String deleteRentals(RecordSink sink) {
        List<Rental> rentals =
                previousDay.rentals().stream().limit(DELETED_RENTAL_COUNT).toList();
        for (Rental rental : rentals) {
            deletedRentalIds.add(rental.id());
            sink.removeRow(rental);
            previousDay.payments().stream()
                    .filter(payment -> payment.rental().id() == rental.id())
                    .forEach(sink::removeRow);
        }
        return rentals.isEmpty()
                ? FaultInjector.NO_RENTALS_MESSAGE
                : "rentals "
                        + rentals.stream()
                                .map(rental -> keyFormat.formatKey(rental.table(), rental.id()))
                                .toList() + " of the day before are deleted, with their payments";
    }

    private void recordFault(SimulationStep step, Fault fault, String description) {
        faultDescriptions.add(step.getLastDate() + " " + fault + ": " + description + ".");
    }
}
