package dvdw.simulator.audit;

import dvdw.simulator.model.FilmRecords.Actor;
import dvdw.simulator.model.FilmRecords.Category;
import dvdw.simulator.model.FilmRecords.Film;
import dvdw.simulator.model.FilmRecords.FilmLink;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.Customer;
import dvdw.simulator.model.PartyRecords.Staff;
import dvdw.simulator.model.PartyRecords.Store;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords.Inventory;
import dvdw.simulator.scenario.CorruptedRecord;
import dvdw.simulator.scenario.RecordSink;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Every row that the sources have emitted, except most facts, which are too many to keep in memory. */
final class EmittedRecords implements RecordSink {
    /** The row histories of one table, in id order. */
    final class TableHistory<R extends SourceRecord> {
        private final Map<Integer, RowHistory<R>> historiesById = new TreeMap<>();

        private void addState(R row) {
            historiesById.computeIfAbsent(row.id(), id -> new RowHistory<>()).addState(row, step, lastLoadedStep);
        }

        RowHistory<R> getById(int id) {
            return Objects.requireNonNull(historiesById.get(id));
        }

        Collection<RowHistory<R>> getAll() {
            return historiesById.values();
        }
    }

    final TableHistory<Customer> customers = new TableHistory<>();
    final TableHistory<Address> addresses = new TableHistory<>();
    final TableHistory<Staff> staff = new TableHistory<>();
    final TableHistory<Store> stores = new TableHistory<>();
    final TableHistory<Inventory> copies = new TableHistory<>();
    final TableHistory<Film> films = new TableHistory<>();
    final TableHistory<Actor> actors = new TableHistory<>();
    final TableHistory<Category> categories = new TableHistory<>();
    final Map<Integer, SortedSet<Integer>> actorsByFilm = new TreeMap<>();
    final Map<Integer, SortedSet<Integer>> categoriesByFilm = new TreeMap<>();
    final FactUpdates rentals = new FactUpdates();
    final FactUpdates payments = new FactUpdates();

    private int step;
    private int lastLoadedStep;

    /** @param lastLoadedStep the latest step whose rows a load is known to have read */
    void startStep(int step, int lastLoadedStep) {
        this.step = step;
        this.lastLoadedStep = lastLoadedStep;
    }

    @Override
    public void putRow(SourceRecord emittedRow) {
        SourceRecord row = CorruptedRecord.recoverOriginal(emittedRow);
        if (row == null) {
            return;
        }
        switch (row.table()) {
            case RENTAL, PAYMENT -> getFactUpdates(row).putFact(row);
            case CUSTOMER -> customers.addState((Customer) row);
            case ADDRESS -> addresses.addState((Address) row);
            case STAFF -> staff.addState((Staff) row);
            case STORE -> stores.addState((Store) row);
            case INVENTORY -> copies.addState((Inventory) row);
            case FILM -> films.addState((Film) row);
            case ACTOR -> actors.addState((Actor) row);
            case CATEGORY -> categories.addState((Category) row);
            case FILM_ACTOR -> addLink(actorsByFilm, (FilmLink) row);
            case FILM_CATEGORY -> addLink(categoriesByFilm, (FilmLink) row);
            case CITY, COUNTRY, LANGUAGE -> {
                // These never change, and the records that reference them embed them.
            }
        }
    }

    @Override
    public void removeRow(SourceRecord row) {
        getFactUpdates(row).removeFact(row);
    }

    FactUpdates getFactUpdates(SourceRecord fact) {
        return fact.table() == SakilaTable.RENTAL ? rentals : payments;
    }

    private static void addLink(Map<Integer, SortedSet<Integer>> links, FilmLink link) {
        links.computeIfAbsent(link.id(), film -> new TreeSet<>()).add(link.otherId());
    }
}
