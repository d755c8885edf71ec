package dvdw.simulator.model;

import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.Rental;
import java.util.ArrayList;
import java.util.List;

/**
 * The events of one day, each list in chronological order.
 *
 * @param changes every row other than rentals and payments; on day 0, also the initial state
 * @param returns earlier rentals that were returned
 */
public record DailyEvents(
        int number, List<SourceRecord> changes, List<Rental> rentals, List<Rental> returns, List<Payment> payments) {
    public DailyEvents(int number) {
        this(number, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}
