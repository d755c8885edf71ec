package dvdw.simulator.audit;

import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.Rental;
import dvdw.simulator.scenario.CorruptedRecord;
import dvdw.simulator.scenario.OutputType;
import dvdw.simulator.scenario.RecordSink;
import dvdw.simulator.scenario.ScenarioRunner;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.warehouse.ClasspathResources;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Replays a simulation, and compares every version, fact and total with one snapshot of the warehouse. */
public final class WarehouseAuditor {
    private final SimulationManifest manifest;
    private final OutputType outputType;
    private final Connection warehouse;
    private final List<SortedRowComparator> comparators = new ArrayList<>();

    private WarehouseAuditor(SimulationManifest manifest, OutputType outputType, Connection warehouse) {
        this.manifest = manifest;
        this.outputType = outputType;
        this.warehouse = warehouse;
    }

    public static Verdict run(SimulationManifest manifest, OutputType outputType, Connection warehouse)
            throws SQLException {
        warehouse.setAutoCommit(false);
        try (var statement = warehouse.createStatement()) {
            statement.execute(
                    "set transaction isolation level repeatable read, read only; set local work_mem = '64MB'");
            return new WarehouseAuditor(manifest, outputType, warehouse).compareAll();
        } finally {
            warehouse.rollback();
            warehouse.setAutoCommit(true);
        }
    }

    private Verdict compareAll() throws SQLException {
        EmittedRecords emitted = collectEmittedRecords();
        var dimensions = new ExpectedDimensions(emitted);
        var versions = new ExpectedFacts.DimensionVersions(
                dimensions.compareCustomers(openComparator("dim_customer", 2)),
                dimensions.compareStaff(openComparator("dim_staff", 2)),
                dimensions.compareCopies(openComparator("dim_copy", 2)),
                dimensions.compareFilmRates(openComparator("dim_film_rate", 2)));
        dimensions.compareStores(openComparator("dim_store", 1));
        dimensions.compareFilms(openComparator("dim_film", 1));
        dimensions.compareActors(openComparator("dim_actor", 1));
        dimensions.compareFilmActors(openComparator("bridge_film_actor", 2));
        dimensions.compareFilmCategories(openComparator("bridge_film_category", 2));

        var facts = new ExpectedFacts(emitted, versions);
        SortedRowComparator rentals = openComparator("fact_rental", 1);
        SortedRowComparator payments = openComparator("fact_payment", 1);
        replayFacts(emitted, fact -> {
            if (fact instanceof Rental rental) {
                facts.compareRental(rental, rentals);
            } else {
                facts.comparePayment((Payment) fact, payments);
            }
        });
        facts.compareTotals(openComparator("monthly_totals", 2));

        List<Verdict.Subject> subjects = new ArrayList<>();
        for (SortedRowComparator comparator : comparators) {
            subjects.add(comparator.finish());
        }
        return new Verdict(subjects);
    }

    private SortedRowComparator openComparator(String name, int keyColumnCount) throws SQLException {
        var comparator = new SortedRowComparator(
                warehouse, name, keyColumnCount, manifest.plan().keyFormat());
        comparators.add(comparator);
        return comparator;
    }

    /** Files, the feed and the inventory journal keep every change. A single database loses those between two loads. */
    private EmittedRecords collectEmittedRecords() throws SQLException {
        NavigableSet<Integer> loadedDays = fetchLoadedDays();
        var emitted = new EmittedRecords();
        var runner = new ScenarioRunner(manifest.plan(), outputType);
        int lastLoadedStep = -1;
        for (int stepIndex = 0; stepIndex < manifest.steps().size(); stepIndex++) {
            SimulationStep step = manifest.steps().get(stepIndex);
            emitted.startStep(stepIndex, outputType == OutputType.DATABASE ? lastLoadedStep : stepIndex);
            runner.runStep(step, emitted);
            if (!loadedDays.subSet(step.firstDay(), step.getEndDay()).isEmpty()) {
                lastLoadedStep = stepIndex;
            }
        }
        return emitted;
    }

    private NavigableSet<Integer> fetchLoadedDays() throws SQLException {
        NavigableSet<Integer> days = new TreeSet<>();
        try (var statement = warehouse.createStatement();
                var rows = statement.executeQuery(
                        ClasspathResources.readText(WarehouseAuditor.class, "days_loaded.sql"))) {
            while (rows.next()) {
                days.add(SimulationCalendar.toDay(rows.getObject(1, LocalDate.class)));
            }
        }
        return days;
    }

    private void replayFacts(EmittedRecords emitted, Consumer<SourceRecord> consumer) {
        RecordSink facts = emittedRow -> {
            SourceRecord row = CorruptedRecord.recoverOriginal(emittedRow);
            if (row != null && row.table().isFactTable()) {
                emitted.getFactUpdates(row).replayFact(row, consumer);
            }
        };
        var runner = new ScenarioRunner(manifest.plan(), outputType);
        manifest.steps().forEach(step -> runner.runStep(step, facts));
    }
}
