package dvdw.simulator.audit;

import static dvdw.simulator.model.SourceRecord.toDecimal;

import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.model.TransactionRecords;
import dvdw.simulator.model.TransactionRecords.Inventory;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.Rental;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** The expected fact rows, and their monthly totals. */
final class ExpectedFacts {
    record DimensionVersions(
            ExpectedVersions customers, ExpectedVersions staff, ExpectedVersions copies, ExpectedVersions rates) {}

    private record StoreMonth(int month, int storeId) {}

    private static final class Total {
        long rentals;
        long revenue;
    }

    private final EmittedRecords emitted;
    private final DimensionVersions versions;
    private final Map<StoreMonth, Total> totals =
            new TreeMap<>(Comparator.comparingInt(StoreMonth::month).thenComparingInt(StoreMonth::storeId));

    ExpectedFacts(EmittedRecords emitted, DimensionVersions versions) {
        this.emitted = emitted;
        this.versions = versions;
    }

    void compareRental(Rental rental, SortedRowComparator comparator) {
        long timestamp = rental.rentedAt();
        LocalDateTime time = SimulationCalendar.toDateTime(timestamp);
        Inventory copy = getRentedCopy(rental);
        getTotal(timestamp, copy).rentals++;
        comparator.expectRow(SourceRecord.of(
                rental.id(),
                time,
                rental.isOut() ? null : SimulationCalendar.toDateTime(rental.returnedAt()),
                rental.customerId(),
                versions.customers().getVersionAt(rental.customerId(), timestamp),
                rental.staffId(),
                versions.staff().getVersionAt(rental.staffId(), timestamp),
                copy.id(),
                versions.copies().getVersionAt(copy.id(), timestamp),
                copy.storeId(),
                copy.filmId(),
                copy.filmId(),
                versions.rates().getVersionAt(copy.filmId(), timestamp),
                toDateKey(timestamp),
                time.getHour() * 100 + time.getMinute(),
                rental.isOut() ? 0 : toDateKey(rental.returnedAt()),
                rental.isOut()
                        ? null
                        : SimulationCalendar.toDay(rental.returnedAt()) - SimulationCalendar.toDay(timestamp),
                toDecimal(rental.price())));
    }

    void comparePayment(Payment payment, SortedRowComparator comparator) {
        long timestamp = payment.paidAt();
        int customerId = payment.rental().customerId();
        Inventory copy = getRentedCopy(payment.rental());
        int revenue = switch (payment.type()) {
            case RENT, LATE_FEE -> payment.amount();
            case DEPOSIT -> 0;
            case REFUND -> -payment.amount();
        };
        getTotal(timestamp, copy).revenue += revenue;
        comparator.expectRow(SourceRecord.of(
                payment.id(),
                payment.rental().id(),
                SimulationCalendar.toDateTime(timestamp),
                customerId,
                versions.customers().getVersionAt(customerId, timestamp),
                payment.staffId(),
                versions.staff().getVersionAt(payment.staffId(), timestamp),
                copy.storeId(),
                copy.filmId(),
                toDateKey(timestamp),
                toDecimal(payment.amount()),
                toDecimal(revenue),
                payment.method(),
                TransactionRecords.toCode(payment.type())));
    }

    void compareTotals(SortedRowComparator comparator) {
        totals.forEach((key, total) -> comparator.expectRow(
                SourceRecord.of(key.month(), key.storeId(), total.rentals, toDecimal(total.revenue))));
    }

    private Inventory getRentedCopy(Rental rental) {
        return emitted.copies.getById(rental.inventoryId()).getStateAt(rental.rentedAt());
    }

    private Total getTotal(long timestamp, Inventory copy) {
        return totals.computeIfAbsent(new StoreMonth(toDateKey(timestamp) / 100, copy.storeId()), key -> new Total());
    }

    private static int toDateKey(long timestamp) {
        LocalDateTime time = SimulationCalendar.toDateTime(timestamp);
        return time.getYear() * 10_000 + time.getMonthValue() * 100 + time.getDayOfMonth();
    }
}
