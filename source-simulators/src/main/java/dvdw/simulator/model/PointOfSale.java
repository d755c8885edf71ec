package dvdw.simulator.model;

import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.InventorySimulator.Copy;
import dvdw.simulator.model.SimulatedCustomer.Tier;
import dvdw.simulator.model.StaffRoster.StaffMember;
import dvdw.simulator.model.TransactionRecords.CopyStatus;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.PaymentType;
import dvdw.simulator.model.TransactionRecords.Rental;

/** Simulates checkouts, returns and their payments. */
final class PointOfSale {
    static final int MAX_BASKET_SIZE = 5;

    private static final int DEPOSIT = 1000;
    private static final int LATE_FEE_PER_DAY = 100;
    private static final int ANNUAL_PRICE_INCREASE = 10;
    private static final int DAYS_UNTIL_WRITTEN_OFF = 45;

    /** A rental that has not been returned yet. */
    private record OpenRental(
            Rental rental, SimulatedCustomer customer, SimulatedStore store, Copy copy, int deposit) {}

    private final SimulationContext context;
    private final SeededRandom random;
    private final StaffRoster roster;
    private final InventorySimulator inventory;
    private int lastRentalId;
    private int lastPaymentId;

    PointOfSale(SimulationContext context, StaffRoster roster, InventorySimulator inventory) {
        this.context = context;
        this.random = context.random;
        this.roster = roster;
        this.inventory = inventory;
    }

    void serveCustomer(SimulatedCustomer customer, SimulatedStore store) {
        StaffMember staffMember = roster.sampleStaffOnDuty(store);
        String paymentMethod = customer.samplePaymentMethod(random);
        int basketSize = 0;
        do {
            Copy copy = inventory.checkOutCopy(
                    store, customer.preferredGenre, customer.getNewReleaseProbability(context.getDay()));
            if (copy != null) {
                rentCopy(customer, store, staffMember, copy, paymentMethod);
            }
        } while (++basketSize < MAX_BASKET_SIZE
                && random.nextBoolean(customer.getAdditionalRentalProbability(context.getDay()) * staffMember.skill()));
    }

    private void rentCopy(
            SimulatedCustomer customer,
            SimulatedStore store,
            StaffMember staffMember,
            Copy copy,
            String paymentMethod) {
        int price = copy.entry.film.rate()
                + store.surcharge()
                + ANNUAL_PRICE_INCREASE * (context.getDay() / 365)
                - customer.tier.discount;
        var rental = new Rental(
                ++lastRentalId,
                context.getNow(),
                copy.id,
                customer.id,
                staffMember.id(),
                store.id(),
                price,
                sampleReturnTime(copy),
                context.getNow());
        context.getDailyEvents().rentals().add(rental);
        customer.rentalsSinceReview++;
        recordPayment(rental, staffMember, price, paymentMethod, PaymentType.RENT);

        int deposit = copy.entry.isNew && customer.tier == Tier.BASIC && random.nextBoolean(0.15) ? DEPOSIT : 0;
        recordPayment(rental, staffMember, deposit, paymentMethod, PaymentType.DEPOSIT);
        if (rental.isOut()) {
            context.scheduleAfterDays(
                    DAYS_UNTIL_WRITTEN_OFF, 9, () -> inventory.saveCopy(copy, store, CopyStatus.LOST));
        } else {
            var openRental = new OpenRental(rental, customer, store, copy, deposit);
            context.scheduleAt(rental.returnedAt(), () -> returnCopy(openRental));
        }
    }

    private long sampleReturnTime(Copy copy) {
        if (random.nextBoolean(0.0015)) {
            return SimulationCalendar.NEVER;
        }
        int daysAllowed = copy.entry.film.daysAllowed();
        int days = random.nextBoolean(0.11)
                ? daysAllowed + random.nextIntervalDays(2.5)
                : random.nextIntBetween(1, daysAllowed);
        return ArrivalDistribution.sampleArrivalTime(context.getDay() + days, random);
    }

    private void returnCopy(OpenRental openRental) {
        Rental rental = openRental.rental();
        context.getDailyEvents().returns().add(rental);
        StaffMember staffMember = roster.sampleStaffOnDuty(openRental.store());
        String paymentMethod = openRental.customer().samplePaymentMethod(random);
        var film = openRental.copy().entry.film;
        int daysLate = Math.max(0, context.getDay() - SimulationCalendar.toDay(rental.rentedAt()) - film.daysAllowed());
        recordPayment(
                rental,
                staffMember,
                Math.min(daysLate * LATE_FEE_PER_DAY, film.replacementCost()),
                paymentMethod,
                PaymentType.LATE_FEE);
        recordPayment(rental, staffMember, -openRental.deposit(), paymentMethod, PaymentType.DEPOSIT);

        boolean isDamaged = random.nextBoolean(0.003);
        if (isDamaged || random.nextBoolean(0.004)) {
            recordPayment(rental, staffMember, rental.price(), paymentMethod, PaymentType.REFUND);
        }
        if (isDamaged) {
            inventory.markDamaged(openRental.copy(), openRental.store());
        } else {
            openRental.copy().isAvailable = true;
        }
    }

    private void recordPayment(
            Rental rental, StaffMember staffMember, int amount, String paymentMethod, PaymentType paymentType) {
        if (amount != 0) {
            long now = context.getNow();
            context.getDailyEvents()
                    .payments()
                    .add(new Payment(
                            ++lastPaymentId, rental, staffMember.id(), amount, now, paymentMethod, paymentType, now));
        }
    }
}
