package dvdw.simulator.scenario;

import dvdw.simulator.model.Chain;
import dvdw.simulator.model.DailyEvents;
import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.City;
import dvdw.simulator.model.PartyRecords.Customer;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.Rental;
import dvdw.simulator.story.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Injects faults into one day's rows. It never modifies the chain, so the ground truth is the same without them. */
final class FaultInjector {
    static final String NO_RENTALS_MESSAGE = "nothing was planted, because the day has no rentals";

    /** Above any id that the chain generates. */
    private static final int FIRST_RESERVED_ID = 90_000_000;

    private final Chain chain;
    private final OutputType outputType;
    private final KeyFormat keyFormat;
    private final DailyEvents day;
    private final List<SourceRecord> rows;
    private final List<SourceRecord> deferredRows;

    FaultInjector(
            Chain chain,
            OutputType outputType,
            KeyFormat keyFormat,
            DailyEvents day,
            List<SourceRecord> rows,
            List<SourceRecord> deferredRows) {
        this.chain = chain;
        this.outputType = outputType;
        this.keyFormat = keyFormat;
        this.day = day;
        this.rows = rows;
        this.deferredRows = deferredRows;
    }

    /** Returns a description of the fault. A fault of a system itself is only described here: its writer injects it. */
    Optional<String> injectFault(Fault fault) {
        return switch (fault) {
            case HARD_DELETES -> Optional.empty();
            case LONG_TRANSACTION -> injectIfDayHasRentals(this::leaveTransactionOpen);
            case LATE_FACTS -> injectIfDayHasRentals(this::takePointOfSaleOffline);
            case VOLUME_DROP -> injectIfDayHasRentals(this::dropVolume);
            case LATE_CHANGE -> injectIfDayHasRentals(this::reportMoveLate);
            case REGISTERED_TWICE -> injectIfDayHasRentals(this::registerTwice);
            case ZERO_AMOUNTS -> injectIfDayHasRentals(rental -> zeroAmounts());
            case CLOCK_SET_BACK -> injectIfDayHasRentals(rental -> setClockBack());
            case DIRTY_ROWS -> injectIfDayHasRentals(this::corruptValues);
            case DUPLICATE_ROWS -> injectIfDayHasRentals(this::duplicateRows);
            case RENAMED_COLUMN -> Optional.of("payment.amount is called amount_paid until the next advance");
            case MISSING_FILE -> Optional.of("the catalogue's film_category files are missing until the next advance");
            case FLAKY_API ->
                Optional.of("the customer feed rejects the first request for each page until the next advance");
        };
    }

    private Optional<String> injectIfDayHasRentals(Function<Rental, String> injection) {
        return Optional.of(
                day.rentals().isEmpty()
                        ? NO_RENTALS_MESSAGE
                        : injection.apply(day.rentals().getFirst()));
    }

    /** The rows keep their ids and {@code last_update}, which by then are below any watermark. */
    private String leaveTransactionOpen(Rental firstRental) {
        deferRentals(rental -> rental.rentedAt() == firstRental.rentedAt(), row -> row);
        return "the checkout of rental " + formatKey(firstRental)
                + " commits only with the next advance, with its old last_update";
    }

    private String takePointOfSaleOffline(Rental firstRental) {
        int deferred = deferRentals(
                rental -> rental.storeId() == firstRental.storeId() && isWithinFirstHours(rental, 3),
                this::withUploadTimestamp);
        return deferred + " of store " + keyFormat.formatKey(SakilaTable.STORE, firstRental.storeId())
                + "'s rentals, from rental " + formatKey(firstRental) + " on, arrive with the next advance";
    }

    private boolean isWithinFirstHours(Rental rental, int hours) {
        return rental.rentedAt() < day.rentals().getFirst().rentedAt() + hours * SimulationCalendar.HOUR;
    }

    private String dropVolume(Rental firstRental) {
        int deferred = deferRentals(
                rental -> rental.id() > firstRental.id() + day.rentals().size() / 5, this::withUploadTimestamp);
        return deferred + " of the day's " + day.rentals().size() + " rentals are missing until the next advance";
    }

    /** Defers the selected new rentals, and their payments, to the next step. Returns the number of rentals. */
    private int deferRentals(Predicate<Rental> isSelected, UnaryOperator<SourceRecord> onArrival) {
        Predicate<Rental> isDeferred =
                rental -> SimulationCalendar.toDay(rental.rentedAt()) == day.number() && isSelected.test(rental);
        Predicate<SourceRecord> isDeferredRow = row -> (row instanceof Rental rental && isDeferred.test(rental))
                || (row instanceof Payment payment && isDeferred.test(payment.rental()));
        List<SourceRecord> deferred = rows.stream().filter(isDeferredRow).toList();
        rows.removeIf(isDeferredRow);
        deferred.forEach(row -> deferredRows.add(onArrival.apply(row)));
        return (int) deferred.stream().filter(Rental.class::isInstance).count();
    }

    private String reportMoveLate(Rental firstRental) {
        Address oldAddress = chain.getAddress(firstRental.customerId());
        City city = chain.findOtherCity(oldAddress.city());
        long movedAt = SimulationCalendar.toTimestamp(day.number(), 5);
        deferredRows.add(new Address(
                oldAddress.id(),
                "1 Latecomer Lane",
                city,
                city.formatPostalCode(0),
                oldAddress.phoneNumber(),
                movedAt));
        return "customer " + keyFormat.formatKey(SakilaTable.CUSTOMER, firstRental.customerId()) + " moved to "
                + city.name() + " at 05:00, before rental " + formatKey(firstRental)
                + ", which is reported with the next advance";
    }

    private String registerTwice(Rental firstRental) {
        Customer original = chain.getCustomer(firstRental.customerId());
        Address address = chain.getAddress(original.id());
        int id = FIRST_RESERVED_ID + day.number();
        long now = firstRental.rentedAt();
        rows.add(new Address(id, address.street(), address.city(), address.postalCode(), address.phoneNumber(), now));
        rows.add(new Customer(id, original.storeId(), original.name(), null, id, true, "basic", day.number(), now));
        return "customer " + formatKey(original) + " is registered again as "
                + keyFormat.formatKey(SakilaTable.CUSTOMER, id) + ", with the same name and phone";
    }

    private String zeroAmounts() {
        List<SourceRecord> payments =
                rows.stream().filter(Payment.class::isInstance).toList();
        payments.forEach(payment -> deferredRows.add(withUploadTimestamp(payment)));
        rows.replaceAll(row -> row instanceof Payment payment ? payment.withZeroAmount() : row);
        return "all " + payments.size() + " payments show 0.00 until the next advance";
    }

    private String setClockBack() {
        rows.replaceAll(row -> withUpdatedAt(row, row.updatedAt() - 365 * SimulationCalendar.DAY));
        return "the day's rentals, returns and payments have a last_update one year too early";
    }

    private String corruptValues(Rental firstRental) {
        Customer customer = chain.getCustomer(firstRental.customerId())
                .withUpdatedAt(SimulationCalendar.toTimestamp(day.number(), 23));
        rows.add(new CorruptedRecord(
                customer, "membership_tier", " " + customer.tier().toUpperCase(Locale.ROOT) + " ", true));
        String tierDescription = "customer " + formatKey(customer) + " is saved again with a padded tier in capitals";
        if (outputType == OutputType.MULTI_SYSTEM) {
            // Among text keys, any ordinary text would be a valid key.
            String invalidKey = keyFormat == KeyFormat.TEXT ? "#REF!" : "see note";
            rows.add(new CorruptedRecord(
                    customer.withUpdatedAt(customer.updatedAt() + SimulationCalendar.MINUTE),
                    "store_id",
                    invalidKey,
                    false));
            deferredRows.add(customer.withUpdatedAt(getUploadTimestamp()));
            return tierDescription + ", and then with the store \"" + invalidKey
                    + "\", which the next advance corrects";
        }
        int lastPaymentIndex = rows.size() - 1;
        while (lastPaymentIndex >= 0 && !(rows.get(lastPaymentIndex) instanceof Payment)) {
            lastPaymentIndex--;
        }
        if (outputType == OutputType.DATABASE || lastPaymentIndex < 0) {
            return tierDescription;
        }
        Payment payment = (Payment) rows.get(lastPaymentIndex);
        String corruptedAmount =
                SourceRecord.toDecimal(payment.amount()).toString().replace(".", "..");
        rows.set(lastPaymentIndex, new CorruptedRecord(payment, "amount", corruptedAmount, false));
        if (payment.amount() != 0) {
            deferredRows.add(withUploadTimestamp(payment));
        }
        return tierDescription + ", and payment " + formatKey(payment) + " has the amount \"" + corruptedAmount
                + "\" until the next advance";
    }

    private String duplicateRows(Rental firstRental) {
        Customer customer = chain.getCustomer(firstRental.customerId());
        List<SourceRecord> duplicates = new ArrayList<>(List.of(customer, customer));
        rows.stream().filter(row -> row.table().isFactTable()).limit(3).forEach(duplicates::add);
        rows.addAll(duplicates);
        return "customer " + formatKey(customer) + " is sent twice more"
                + (outputType == OutputType.DIRECTORY
                        ? ", and " + (duplicates.size() - 2) + " rental or payment rows once more"
                        : "");
    }

    private String formatKey(SourceRecord row) {
        return keyFormat.formatKey(row.table(), row.id());
    }

    private SourceRecord withUploadTimestamp(SourceRecord fact) {
        return withUpdatedAt(fact, getUploadTimestamp());
    }

    private long getUploadTimestamp() {
        return SimulationCalendar.toTimestamp(day.number() + 1, 0) + 30 * SimulationCalendar.MINUTE;
    }

    /** Changes only rentals and payments. */
    private static SourceRecord withUpdatedAt(SourceRecord row, long timestamp) {
        if (row instanceof Rental rental) {
            return rental.withUpdatedAt(timestamp);
        }
        return row instanceof Payment payment ? payment.withUpdatedAt(timestamp) : row;
    }
}
