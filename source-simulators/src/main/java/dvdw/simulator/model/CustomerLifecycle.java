package dvdw.simulator.model;

import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.PartyRecords.City;
import dvdw.simulator.model.PartyRecords.Name;
import dvdw.simulator.model.SimulatedCustomer.Tier;
import java.util.ArrayList;
import java.util.List;

/** Simulates customers: they register, move, change tier, become less active, churn and sometimes reactivate. */
final class CustomerLifecycle {
    private static final int MEAN_DAYS_UNTIL_DECAY = 480;
    private static final int TIER_REVIEW_INTERVAL_DAYS = 182;
    /** The mean customer lifetime, including reactivations, so that registrations offset churn. */
    private static final double MEAN_LIFETIME_DAYS = 780;

    private final SimulationContext context;
    private final SeededRandom random;
    private final NameGenerator nameGenerator;
    private final Geography geography;
    private final WeightedSampler<SimulatedStore> storeSampler;
    private final List<SimulatedCustomer> customers = new ArrayList<>();

    CustomerLifecycle(SimulationContext context, NameGenerator nameGenerator, Geography geography) {
        this.context = context;
        this.random = context.random;
        this.nameGenerator = nameGenerator;
        this.geography = geography;
        storeSampler = new WeightedSampler<>(geography.getStores(), SimulatedStore::popularity);
        for (int i = 0; i < context.plan.getCustomerCount(); i++) {
            SimulatedCustomer customer = createCustomer(-random.nextIntBetween(2, 1100));
            customer.tier = Tier.fromRentalCount(14 * customer.visitRate);
            int daysToReview = random.nextIntBetween(1, TIER_REVIEW_INTERVAL_DAYS);
            customer.rentalsSinceReview = random.roundRandomly(
                    14 * customer.visitRate * (1 - (double) daysToReview / TIER_REVIEW_INTERVAL_DAYS));
            startLifecycle(customer, daysToReview);
        }
    }

    List<SimulatedCustomer> getCustomers() {
        return customers;
    }

    double getRegistrationsPerDay() {
        return Math.max(0.05, context.plan.getCustomerCount() / MEAN_LIFETIME_DAYS);
    }

    SimulatedCustomer registerCustomer() {
        SimulatedCustomer customer = createCustomer(context.getDay());
        startLifecycle(customer, TIER_REVIEW_INTERVAL_DAYS);
        return customer;
    }

    private SimulatedCustomer createCustomer(int day) {
        int id = customers.size() + 1;
        SimulatedStore homeStore = storeSampler.sample(random);
        var address = geography.createAddress(homeStore.address().city(), 1_000_000 + id);
        customers.add(new SimulatedCustomer(id, day, nameGenerator.generatePersonName(), address, homeStore, random));
        return customers.get(id - 1);
    }

    private void startLifecycle(SimulatedCustomer customer, int daysToReview) {
        saveCustomer(customer);
        activateCustomer(customer);
        context.scheduleAfterDays(daysToReview, 3, () -> reviewTier(customer));
        scheduleMove(customer);
        context.scheduleAfterDays(random.nextIntervalDays(6000), 22, () -> changeDetails(customer));
    }

    private void activateCustomer(SimulatedCustomer customer) {
        customer.isChurned = false;
        customer.decayStartDay = Integer.MAX_VALUE;
        context.scheduleAfterDays(random.nextIntervalDays(MEAN_DAYS_UNTIL_DECAY), 1, () -> startDecay(customer));
    }

    private void startDecay(SimulatedCustomer customer) {
        if (random.nextBoolean(0.25)) {
            churnCustomer(customer);
            return;
        }
        customer.decayStartDay = context.getDay();
        customer.decayDays = random.nextIntBetween(90, 270);
        context.scheduleAfterDays(
                customer.decayDays,
                1,
                random.nextBoolean(0.15) ? () -> activateCustomer(customer) : () -> churnCustomer(customer));
    }

    /** Most churned customers keep their account open. */
    private void churnCustomer(SimulatedCustomer customer) {
        customer.isChurned = true;
        if (random.nextBoolean(0.18)) {
            context.scheduleAfterDays(random.nextIntBetween(120, 400), 1, () -> activateCustomer(customer));
        } else if (random.nextBoolean(0.4)) {
            context.scheduleAfterDays(random.nextIntBetween(60, 400), 4, () -> {
                customer.hasAccount = false;
                saveCustomer(customer);
            });
        }
    }

    private void reviewTier(SimulatedCustomer customer) {
        if (!customer.hasAccount) {
            return;
        }
        Tier earnedTier = Tier.fromRentalCount(customer.rentalsSinceReview);
        customer.rentalsSinceReview = 0;
        if (earnedTier != customer.tier) {
            customer.tier = earnedTier;
            saveCustomer(customer);
        }
        context.scheduleAfterDays(TIER_REVIEW_INTERVAL_DAYS, 3, () -> reviewTier(customer));
    }

    /** In a very small chain customers move more often, so that a few weeks contain some history. */
    private void scheduleMove(SimulatedCustomer customer) {
        int day = context.getDay() + random.nextIntervalDays(Math.min(2500, 4.0 * context.plan.getCustomerCount()));
        context.scheduleAt(
                SimulationCalendar.toTimestamp(day, 10) + random.nextInt((int) (6 * SimulationCalendar.HOUR)), () -> {
                    if (!customer.isChurned) {
                        moveCustomer(customer);
                        if (random.nextBoolean(0.08)) {
                            context.scheduleAt(
                                    context.getNow() + random.nextIntBetween(5, 300) * SimulationCalendar.MINUTE,
                                    () -> moveCustomer(customer));
                        }
                    }
                    scheduleMove(customer);
                });
    }

    /** Staff either overwrite the address row, which may leave the customer row unchanged, or insert a new one. */
    private void moveCustomer(SimulatedCustomer customer) {
        SimulatedStore homeStore = random.nextBoolean(0.5) ? customer.homeStore : storeSampler.sample(random);
        City city = homeStore.address().city();
        boolean isNewRow = random.nextBoolean(0.4);
        customer.address = isNewRow
                ? geography.createAddress(city, customer.address.phoneNumber())
                : geography.saveAddress(customer.address.id(), city, customer.address.phoneNumber());
        if (isNewRow || homeStore.id() != customer.homeStore.id()) {
            customer.homeStore = homeStore;
            saveCustomer(customer);
        }
    }

    private void changeDetails(SimulatedCustomer customer) {
        if (customer.isChurned) {
            return;
        }
        if (random.nextBoolean(0.3)) {
            customer.name = new Name(customer.name.first(), nameGenerator.generateFamilyName());
        } else {
            customer.mailDomain = random.nextBoolean(0.8) ? "example.org" : null;
        }
        saveCustomer(customer);
    }

    private void saveCustomer(SimulatedCustomer customer) {
        customer.updatedAt = context.getNow();
        context.recordChange(customer.toRecord());
    }
}
