package dvdw.simulator.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dvdw.simulator.model.FilmRecords.Film;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.Customer;
import dvdw.simulator.model.PartyRecords.Staff;
import dvdw.simulator.model.PartyRecords.Store;
import dvdw.simulator.model.TransactionRecords.CopyStatus;
import dvdw.simulator.model.TransactionRecords.Inventory;
import dvdw.simulator.model.TransactionRecords.Payment;
import dvdw.simulator.model.TransactionRecords.PaymentType;
import dvdw.simulator.model.TransactionRecords.Rental;
import java.nio.charset.Charset;
import java.time.DayOfWeek;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

class ChainTest {
    private static final List<DailyEvents> DEMO = simulateDays(Plan.DEMO);

    @Test
    void demoSizeMatchesItsPlan() {
        assertThat(streamRentals().count()).isCloseTo(150_000, withinPercentage(3));
        assertThat(groupChangesById(Customer.class).size()).isCloseTo(5000, withinPercentage(10));
        assertThat(groupChangesById(Store.class)).hasSize(6);
    }

    /** Pinned, to detect any change of the model, the JDK or the machine that alters a seed's data. */
    @Test
    void seedProducesThePinnedChecksum() {
        assertThat(computeChecksum(simulateDays(new Plan(1, 3000, 60)))).isEqualTo(1_505_566_417L);
        assertThat(computeChecksum(simulateDays(new Plan(2, 3000, 60)))).isNotEqualTo(1_505_566_417L);
    }

    @Test
    void copyIsRentedOnlyWhileAvailableInThatStore() {
        Map<Integer, List<Inventory>> copies = groupChangesById(Inventory.class);
        Map<Integer, Long> returnTimes = new HashMap<>();

        assertThat(streamRentals().filter(rental -> {
                    Long previous = returnTimes.put(rental.inventoryId(), rental.returnedAt());
                    Inventory copy = getStateAt(copies.get(rental.inventoryId()), rental.rentedAt());
                    return (previous != null && previous > rental.rentedAt())
                            || copy.status() != CopyStatus.AVAILABLE
                            || copy.storeId() != rental.storeId();
                }))
                .isEmpty();
    }

    @Test
    void rentalHasActiveStaffOfThatStoreAndAnActiveCustomer() {
        Map<Integer, List<Staff>> staff = groupChangesById(Staff.class);
        Map<Integer, List<Customer>> customers = groupChangesById(Customer.class);

        assertThat(streamRentals().filter(rental -> {
                    Staff staffMember = getStateAt(staff.get(rental.staffId()), rental.rentedAt());
                    Customer customer = getStateAt(customers.get(rental.customerId()), rental.rentedAt());
                    return !staffMember.isActive() || staffMember.storeId() != rental.storeId() || !customer.isActive();
                }))
                .isEmpty();
    }

    @Test
    void updateTimestampsOfARowAreStrictlyIncreasing() {
        for (var type : List.of(Customer.class, Address.class, Staff.class, Store.class, Film.class, Inventory.class)) {
            assertThat(groupChangesById(type).values())
                    .allSatisfy(states -> assertThat(states.stream().map(SourceRecord::updatedAt))
                            .isSorted()
                            .doesNotHaveDuplicates());
        }
    }

    @Test
    void everyTypeOfChangeOccurs() {
        assertThat(hasAnyChange(Customer.class, Customer::tier)).isTrue();
        assertThat(hasAnyChange(Customer.class, Customer::name)).isTrue();
        assertThat(hasAnyChange(Customer.class, Customer::isActive)).isTrue();
        assertThat(hasAnyChange(Address.class, Address::city)).isTrue();
        assertThat(hasAnyChange(Staff.class, Staff::storeId)).isTrue();
        assertThat(hasAnyChange(Store.class, Store::managerId)).isTrue();
        assertThat(hasAnyChange(Film.class, Film::rate)).isTrue();
        assertThat(hasAnyChange(Inventory.class, Inventory::storeId)).isTrue();
        assertThat(streamChanges(Inventory.class).map(Inventory::status).distinct())
                .containsOnly(CopyStatus.values());
        assertThat(DEMO.stream()
                        .flatMap(day -> day.payments().stream())
                        .map(Payment::type)
                        .distinct())
                .containsOnly(PaymentType.values());
        assertThat(streamChanges(Address.class)
                        .collect(groupingBy(
                                row -> List.of(row.id(), SimulationCalendar.toDay(row.updatedAt())), counting()))
                        .values())
                .as("an address changes twice in one day")
                .contains(2L);
    }

    @Test
    void saturdayVolumeIsAboutTwiceMondayVolume() {
        Map<DayOfWeek, Long> byWeekday = streamRentals()
                .collect(groupingBy(
                        rental -> SimulationCalendar.getDayOfWeek(SimulationCalendar.toDay(rental.rentedAt())),
                        counting()));

        assertThat(byWeekday.get(DayOfWeek.SATURDAY))
                .isCloseTo(2 * byWeekday.get(DayOfWeek.MONDAY), withinPercentage(10));
    }

    @Test
    void everyNameIsEncodableInGbk() {
        var encoder = Charset.forName("GBK").newEncoder();

        assertThat(streamChanges(Customer.class).map(customer -> customer.name().toString()))
                .allMatch(encoder::canEncode);
    }

    @Test
    void lowVolumeChainRunsToTheEndOfTheCalendar() {
        for (int seed = 0; seed < 10; seed++) {
            assertThat(simulateDays(new Plan(seed, 400, 4018)).stream()
                            .mapToInt(day -> day.rentals().size())
                            .sum())
                    .isBetween(250, 550);
        }
    }

    private static List<DailyEvents> simulateDays(Plan plan) {
        return Stream.generate(new Chain(plan)::nextDay).limit(plan.days()).toList();
    }

    private static long computeChecksum(List<DailyEvents> days) {
        var checksum = new CRC32();
        days.stream()
                .flatMap(day -> Stream.of(day.changes(), day.rentals(), day.payments()))
                .flatMap(Collection::stream)
                .forEach(row ->
                        checksum.update(String.join(",", row.formatValues()).getBytes(UTF_8)));
        return checksum.getValue();
    }

    private static Stream<Rental> streamRentals() {
        return DEMO.stream().flatMap(day -> day.rentals().stream());
    }

    private static <R extends SourceRecord> Stream<R> streamChanges(Class<R> type) {
        return DEMO.stream()
                .flatMap(day -> day.changes().stream())
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static <R extends SourceRecord> Map<Integer, List<R>> groupChangesById(Class<R> type) {
        return streamChanges(type).collect(groupingBy(SourceRecord::id));
    }

    private static <R extends SourceRecord> R getStateAt(List<R> states, long timestamp) {
        return states.stream()
                .filter(state -> state.updatedAt() <= timestamp)
                .reduce((older, newer) -> newer)
                .orElseThrow();
    }

    private static <R extends SourceRecord> boolean hasAnyChange(Class<R> type, Function<R, Object> value) {
        return groupChangesById(type).values().stream()
                .anyMatch(states -> states.stream().map(value).distinct().count() > 1);
    }
}
