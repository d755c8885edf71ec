package dvdw.simulator.audit;

import static dvdw.simulator.model.SourceRecord.toDecimal;

import dvdw.simulator.model.FilmRecords.Actor;
import dvdw.simulator.model.FilmRecords.Category;
import dvdw.simulator.model.FilmRecords.Film;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.City;
import dvdw.simulator.model.PartyRecords.Customer;
import dvdw.simulator.model.PartyRecords.Name;
import dvdw.simulator.model.PartyRecords.Staff;
import dvdw.simulator.model.PartyRecords.Store;
import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords;
import dvdw.simulator.model.TransactionRecords.Inventory;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;

/** The expected rows of each dimension and bridge. Values are in the column order of the subject's SQL file. */
record ExpectedDimensions(EmittedRecords emitted) {
    ExpectedVersions compareCustomers(SortedRowComparator comparator) {
        var versions = new ExpectedVersions(comparator);
        for (RowHistory<Customer> customer : emitted.customers.getAll()) {
            List<Long> timestamps = new ArrayList<>(customer.getTimestamps());
            customer.getStates()
                    .forEach(state -> timestamps.addAll(
                            emitted.addresses.getById(state.addressId()).getTimestamps()));
            Name name = customer.getLatestState().name();
            versions.expectMember(customer.getLatestState().id(), timestamps, timestamp -> {
                Customer effective = customer.getStateAt(timestamp);
                Address address =
                        emitted.addresses.getById(effective.addressId()).getStateAt(timestamp);
                City city = address.city();
                return SourceRecord.of(
                        name.first(),
                        name.last(),
                        effective.email(),
                        address.formatPhone(),
                        address.street(),
                        city.region(),
                        address.postalCode(),
                        city.name(),
                        city.country().name(),
                        effective.storeId(),
                        effective.tier(),
                        effective.isActive());
            });
        }
        return versions;
    }

    ExpectedVersions compareStaff(SortedRowComparator comparator) {
        Map<Integer, List<RowHistory<Store>>> storesByManager = new HashMap<>();
        for (RowHistory<Store> store : emitted.stores.getAll()) {
            store.getStates()
                    .forEach(state -> storesByManager
                            .computeIfAbsent(state.managerId(), id -> new ArrayList<>())
                            .add(store));
        }
        var versions = new ExpectedVersions(comparator);
        for (RowHistory<Staff> staffMember : emitted.staff.getAll()) {
            Staff latest = staffMember.getLatestState();
            List<RowHistory<Store>> managedStores = storesByManager.getOrDefault(latest.id(), List.of());
            List<Long> timestamps = new ArrayList<>(staffMember.getTimestamps());
            managedStores.forEach(store -> timestamps.addAll(store.getTimestamps()));
            versions.expectMember(latest.id(), timestamps, timestamp -> {
                Staff effective = staffMember.getStateAt(timestamp);
                boolean isManager = managedStores.stream()
                        .anyMatch(store -> store.getStateAt(timestamp).managerId() == latest.id());
                return SourceRecord.of(
                        latest.name().first(),
                        latest.name().last(),
                        effective.storeId(),
                        isManager,
                        effective.isActive());
            });
        }
        return versions;
    }

    ExpectedVersions compareCopies(SortedRowComparator comparator) {
        var versions = new ExpectedVersions(comparator);
        for (RowHistory<Inventory> copy : emitted.copies.getAll()) {
            versions.expectMember(copy.getLatestState().id(), copy.getTimestamps(), timestamp -> {
                Inventory effective = copy.getStateAt(timestamp);
                return SourceRecord.of(
                        effective.filmId(),
                        effective.storeId(),
                        TransactionRecords.toCode(effective.status()),
                        SimulationCalendar.toDateTime(effective.acquiredAt()));
            });
        }
        return versions;
    }

    ExpectedVersions compareFilmRates(SortedRowComparator comparator) {
        var versions = new ExpectedVersions(comparator);
        for (RowHistory<Film> film : emitted.films.getAll()) {
            versions.expectMember(
                    film.getLatestState().id(),
                    film.getTimestamps(),
                    timestamp ->
                            SourceRecord.of(toDecimal(film.getStateAt(timestamp).rate())));
        }
        return versions;
    }

    void compareStores(SortedRowComparator comparator) {
        for (RowHistory<Store> history : emitted.stores.getAll()) {
            Store store = history.getLatestState();
            City city = store.address().city();
            comparator.expectRow(SourceRecord.of(
                    store.id(),
                    store.name(),
                    store.address().street(),
                    city.name(),
                    city.region(),
                    city.country().name()));
        }
    }

    void compareFilms(SortedRowComparator comparator) {
        for (RowHistory<Film> history : emitted.films.getAll()) {
            Film film = history.getLatestState();
            Category subgenre = getCategory(Objects.requireNonNull(emitted.categoriesByFilm.get(film.id()))
                    .first());
            Category genre = Objects.requireNonNull(subgenre.parent());
            comparator.expectRow(SourceRecord.of(
                    film.id(),
                    film.title(),
                    film.rating(),
                    film.releaseYear(),
                    film.language().name(),
                    film.minutes(),
                    film.daysAllowed(),
                    toDecimal(film.rate()),
                    toDecimal(film.replacementCost()),
                    film.rate() < 200 ? "budget" : film.rate() < 400 ? "standard" : "premium",
                    Objects.requireNonNull(genre.parent()).name(),
                    genre.name(),
                    subgenre.name()));
        }
    }

    void compareActors(SortedRowComparator comparator) {
        for (RowHistory<Actor> history : emitted.actors.getAll()) {
            Actor actor = history.getLatestState();
            comparator.expectRow(SourceRecord.of(
                    actor.id(), actor.name().first(), actor.name().last()));
        }
    }

    void compareFilmActors(SortedRowComparator comparator) {
        emitted.actorsByFilm.forEach((film, actors) ->
                actors.forEach(actor -> comparator.expectRow(SourceRecord.of(film, actor, computeWeight(actors)))));
    }

    void compareFilmCategories(SortedRowComparator comparator) {
        emitted.categoriesByFilm.forEach((film, ids) -> ids.forEach(id -> comparator.expectRow(
                SourceRecord.of(film, id, computeWeight(ids), getCategory(id).name()))));
    }

    private Category getCategory(int id) {
        return emitted.categories.getById(id).getLatestState();
    }

    private static BigDecimal computeWeight(SortedSet<Integer> linkedIds) {
        return BigDecimal.ONE.divide(BigDecimal.valueOf(linkedIds.size()), 9, RoundingMode.HALF_UP);
    }
}
