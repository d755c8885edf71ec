package dvdw.simulator.model;

import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.City;
import dvdw.simulator.model.PartyRecords.Customer;
import java.time.DayOfWeek;
import java.util.List;

/** Simulates the whole business, one day at a time. It keeps only current state, and no past rentals or payments. */
public final class Chain {
    private final SimulationContext context;
    private final Geography geography;
    private final StaffRoster roster;
    private final FilmCatalogue catalogue;
    private final InventorySimulator inventory;
    private final CustomerLifecycle customerLifecycle;
    private final PointOfSale pointOfSale;
    private WeightedSampler<SimulatedCustomer> customerSampler;
    private double meanBasketSize;

    public Chain(Plan plan) {
        context = new SimulationContext(plan);
        var nameGenerator = new NameGenerator(context.random);
        geography = new Geography(context, nameGenerator);
        roster = new StaffRoster(context, nameGenerator, geography);
        catalogue = new FilmCatalogue(context, nameGenerator);
        inventory = new InventorySimulator(context, geography, catalogue);
        customerLifecycle = new CustomerLifecycle(context, nameGenerator, geography);
        pointOfSale = new PointOfSale(context, roster, inventory);
        customerSampler = buildCustomerSampler();
    }

    public DailyEvents nextDay() {
        DayOfWeek weekday = SimulationCalendar.getDayOfWeek(context.getDay());
        if (weekday == DayOfWeek.MONDAY) {
            context.scheduleAfterDays(0, 2, () -> customerSampler = buildCustomerSampler());
            context.scheduleAfterDays(0, 6, roster::startWeek);
        } else if (weekday == DayOfWeek.TUESDAY) {
            context.scheduleAfterDays(0, 6, () -> inventory.startWeek(catalogue.startWeek()));
        }
        context.scheduleAfterDays(0, 7, inventory::transferCopies);
        context.scheduleAfterDays(0, 9, this::scheduleVisits);
        return context.runDay();
    }

    /** The customer's current row. */
    public Customer getCustomer(int id) {
        return customerLifecycle.getCustomers().get(id - 1).toRecord();
    }

    public Address getAddress(int customerId) {
        return customerLifecycle.getCustomers().get(customerId - 1).address;
    }

    /** The first city with a store, other than {@code city}. */
    public City findOtherCity(City city) {
        return geography.getStores().stream()
                .map(store -> store.address().city())
                .filter(other -> other.id() != city.id())
                .findFirst()
                .orElseThrow();
    }

    private WeightedSampler<SimulatedCustomer> buildCustomerSampler() {
        int day = context.getDay();
        List<SimulatedCustomer> activeCustomers = customerLifecycle.getCustomers().stream()
                .filter(customer -> !customer.isChurned)
                .toList();
        double visits = 0;
        double rentals = 0;
        for (SimulatedCustomer customer : activeCustomers) {
            double additionalRentalProbability = customer.getAdditionalRentalProbability(day);
            visits += customer.getVisitWeight(day);
            rentals += customer.getVisitWeight(day)
                    * (1 - StrictMath.pow(additionalRentalProbability, PointOfSale.MAX_BASKET_SIZE))
                    / (1 - additionalRentalProbability);
        }
        meanBasketSize = activeCustomers.isEmpty() ? 1 : rentals / visits;
        return new WeightedSampler<>(activeCustomers, customer -> customer.getVisitWeight(day));
    }

    /** The plan determines the number of visits, and the customers' visit weights determine who makes them. */
    private void scheduleVisits() {
        SeededRandom random = context.random;
        double volumeFactor = ArrivalDistribution.sampleVolumeFactor(context.getDay(), random);
        int visits = random.roundRandomly(context.plan.getRentalsPerDay() * volumeFactor / meanBasketSize);
        int newCustomerCount =
                Math.min(visits, random.roundRandomly(customerLifecycle.getRegistrationsPerDay() * volumeFactor));
        for (int i = 0; i < visits; i++) {
            context.scheduleAt(
                    ArrivalDistribution.sampleArrivalTime(context.getDay(), random),
                    i < newCustomerCount ? this::serveNewCustomer : this::serveExistingCustomer);
        }
    }

    private void serveNewCustomer() {
        SimulatedCustomer customer = customerLifecycle.registerCustomer();
        pointOfSale.serveCustomer(customer, customer.homeStore);
    }

    private void serveExistingCustomer() {
        SimulatedCustomer customer = customerSampler.isEmpty()
                ? customerLifecycle.registerCustomer()
                : customerSampler.sample(context.random);
        if (!customer.isChurned) {
            SimulatedStore store =
                    context.random.nextBoolean(0.94) ? customer.homeStore : geography.getNextStore(customer.homeStore);
            pointOfSale.serveCustomer(customer, store);
        }
    }
}
