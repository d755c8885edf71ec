package dvdw.load;

import static dvdw.load.SourceRowBuilder.address;
import static dvdw.load.SourceRowBuilder.city;
import static dvdw.load.SourceRowBuilder.copy;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.rental;
import static dvdw.load.SourceRowBuilder.staff;
import static dvdw.load.SourceRowBuilder.store;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Type 1 and Type 2 history, for changes that have their own last_update. */
class HistoryTest extends WarehouseTestBase {
    private static final String BEGINNING_OF_TIME = "1900-01-01 00:00";

    private static SourceRowBuilder createCustomer(String tier, String updatedAt) {
        return customer(7).with("membership_tier", tier).updatedAt(updatedAt);
    }

    @Test
    void changesOnOneDayCreateSeparateVersionsWithinAndAcrossBatches() {
        load(
                createCustomer("basic", "2024-01-01"),
                createCustomer("silver", "2024-02-01 09:00"),
                createCustomer("gold", "2024-02-01 15:00"));
        load(createCustomer("basic", "2024-02-01 18:00"));

        assertThat(fetchCustomerVersions(7, "membership_tier, version, is_current, expiry_date::date"))
                .containsExactly(
                        BEGINNING_OF_TIME + " | basic | 1 | false | 2024-02-01",
                        "2024-02-01 09:00 | silver | 2 | false | 2024-02-01",
                        "2024-02-01 15:00 | gold | 3 | false | 2024-02-01",
                        "2024-02-01 18:00 | basic | 4 | true | 9999-12-31");
    }

    @Test
    void nullsAndCaseOrWhitespaceDifferencesCreateNoVersion() {
        load(
                createCustomer("", "2024-01-01"),
                createCustomer("  ", "2024-01-02"),
                createCustomer("Gold", "2024-01-03"),
                createCustomer(" GOLD ", "2024-01-04"),
                createCustomer("", "2024-01-05"));

        assertThat(fetchCustomerVersions(7, "membership_tier"))
                .containsExactly(BEGINNING_OF_TIME + " | null", "2024-01-03 00:00 | gold", "2024-01-05 00:00 | null");
    }

    @Test
    void type1ColumnHasTheLatestValueInAllVersionsInAnyArrivalOrder() {
        load(
                createCustomer("basic", "2024-01-01").with("last_name", "Wu"),
                createCustomer("gold", "2024-03-01").with("last_name", "Li"));
        load(createCustomer("basic", "2024-02-01").with("last_name", "Ng"));

        assertThat(fetchCustomerVersions(7, "last_name"))
                .containsExactly(BEGINNING_OF_TIME + " | Li", "2024-03-01 00:00 | Li");
    }

    @Test
    void addressOrCityChangeCreatesAVersionOfItsCustomers() {
        load(
                customer(7).updatedAt("2024-01-01"),
                customer(8).updatedAt("2024-01-01"),
                address(7).withCity(1).updatedAt("2024-01-01"),
                city(1, "Leeds").updatedAt("2024-01-01"),
                city(2, "York").updatedAt("2024-01-01"),
                rental(1, "2023-06-01").withCustomer(7),
                rental(2, "2024-02-10").withCustomer(7),
                rental(3, "2024-03-10").withCustomer(7));
        load(address(7).withCity(2).updatedAt("2024-02-01"));
        load(city(2, "Jorvik").updatedAt("2024-03-01"), city(1, "Loidis").updatedAt("2024-03-02"));

        assertThat(fetchRentalDimension("customer", "city")).containsExactly("Leeds", "York", "Jorvik");
        assertThat(fetchCustomerVersions(7, "city")).hasSize(3);
        assertThat(fetchCustomerVersions(8, "city")).hasSize(1);
    }

    @Test
    void backdatedChangeSplitsAVersionAndUpdatesFactKeys() {
        load(
                createCustomer("basic", "2024-01-01"),
                createCustomer("gold", "2024-03-01"),
                rental(1, "2024-01-31 23:59:59").withCustomer(7),
                rental(2, "2024-02-01 00:00:00").withCustomer(7),
                rental(3, "2024-03-01").withCustomer(7));
        var keysBefore = fetchRows("select customer_key from dw.dim_customer where customer_id = 7 order by version");
        load(createCustomer("silver", "2024-02-01"));

        assertThat(fetchRentalDimension("customer", "membership_tier, version"))
                .containsExactly("basic | 1", "silver | 2", "gold | 3");
        assertThat(
                        fetchRows(
                                "select customer_key from dw.dim_customer where customer_id = 7 and version <> 2 order by version"))
                .isEqualTo(keysBefore);
    }

    @Test
    void backdatedChangeMergesWithAnEqualLaterVersion() {
        load(
                createCustomer("basic", "2024-01-01"),
                createCustomer("gold", "2024-03-01"),
                rental(1, "2024-03-10").withCustomer(7));
        load(createCustomer("gold", "2024-02-01"));

        assertThat(fetchCustomerVersions(7, "membership_tier"))
                .containsExactly(BEGINNING_OF_TIME + " | basic", "2024-02-01 00:00 | gold");
        assertThat(fetchRentalDimension("customer", "version")).containsExactly("2");
    }

    @Test
    void changeBeforeTheFirstVersionBecomesTheFirstVersion() {
        load(
                createCustomer("gold", "2024-03-01"),
                rental(1, "2024-02-10").withCustomer(7),
                rental(2, "2024-03-10").withCustomer(7));
        load(createCustomer("basic", "2024-01-01"));

        assertThat(fetchRentalDimension("customer", "membership_tier")).containsExactly("basic", "gold");
    }

    @Test
    void lastRowWinsOnEqualLastUpdateAndTheConflictIsLoggedOnce() {
        SourceRowBuilder[] export = {
            createCustomer("basic", "2024-01-01"),
            createCustomer("gold", "2024-01-01"),
            createCustomer("gold", "2024-01-01")
        };
        LoadResult first = load(export);
        LoadResult second = load(export);

        assertThat(fetchCustomerVersions(7, "membership_tier")).containsExactly(BEGINNING_OF_TIME + " | gold");
        assertThat(fetchRows("select kind, place, line from etl.error_log"))
                .containsExactly("conflict | customer.csv | 2");
        assertThat(getRowCounts(first, "customer")).containsExactly(3L, 2L, 1L, 0L, 0L);
        assertThat(getRowCounts(second, "customer")).containsExactly(3L, 0L, 3L, 0L, 0L);
    }

    @Test
    void managerChangeVersionsBothStaffMembersAndATransferVersionsOne() {
        load(
                staff(1).updatedAt("2024-01-01"),
                staff(2).updatedAt("2024-01-01"),
                store(1).with("manager_staff_id", 1).updatedAt("2024-01-01"),
                rental(1, "2024-01-10").with("staff_id", 2),
                rental(2, "2024-02-10").with("staff_id", 2),
                rental(3, "2024-03-10").with("staff_id", 1));
        load(store(1).with("manager_staff_id", 2).updatedAt("2024-02-01"));
        load(staff(1).withStore(2).updatedAt("2024-03-01"));

        assertThat(fetchRows("select staff_id, effective_date::date, store_id, is_manager from dw.dim_staff"
                        + " where staff_key > 0 order by staff_id, version"))
                .containsExactly(
                        "1 | 1900-01-01 | 1 | true",
                        "1 | 2024-02-01 | 1 | false",
                        "1 | 2024-03-01 | 2 | false",
                        "2 | 1900-01-01 | 1 | false",
                        "2 | 2024-02-01 | 1 | true");
        assertThat(fetchRentalDimension("staff", "store_id, is_manager"))
                .containsExactly("1 | false", "1 | true", "2 | false");
    }

    @Test
    void rentalAndPaymentReferenceTheCopysStoreAtRentalTime() {
        load(
                copy(1).withStore(1).updatedAt("2024-01-01"),
                rental(1, "2024-01-10"),
                rental(2, "2024-02-10"),
                SourceRowBuilder.payment(1, "2024-03-01", "2.00").with("rental_id", 1),
                SourceRowBuilder.payment(2, "2024-03-01", "3.00").with("rental_id", 2));
        load(copy(1).withStore(2).updatedAt("2024-02-01"));

        assertThat(fetchRentalDimension("store", "store_id")).containsExactly("1", "2");
        assertThat(fetchRows(
                        "select store_id, amount from dw.fact_payment join dw.dim_store using (store_key) order by 1"))
                .containsExactly("1 | 2.00", "2 | 3.00");
    }
}
