package dvdw.simulator.model;

import static dvdw.simulator.model.SimulationCalendar.toDateTime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of people, stores and their locations. */
public final class PartyRecords {
    private PartyRecords() {}

    public record Country(int id, String name, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.COUNTRY;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name, toDateTime(updatedAt));
        }
    }

    public record City(int id, String name, String region, Country country, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.CITY;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name, country.id(), toDateTime(updatedAt));
        }

        public String formatPostalCode(int district) {
            return String.valueOf(10_000 + id * 1000 + district);
        }
    }

    public record Address(int id, String street, City city, String postalCode, int phoneNumber, long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.ADDRESS;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id, street, city.region(), city.id(), postalCode, formatPhone(), toDateTime(updatedAt));
        }

        public String formatPhone() {
            return "555-" + phoneNumber;
        }
    }

    public record Name(String first, String last) {}

    public record Customer(
            int id,
            int storeId,
            Name name,
            @Nullable String email,
            int addressId,
            boolean isActive,
            String tier,
            int joinedOn,
            long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.CUSTOMER;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id,
                    storeId,
                    name.first(),
                    name.last(),
                    email,
                    addressId,
                    isActive,
                    tier,
                    SimulationCalendar.toDate(joinedOn),
                    toDateTime(updatedAt));
        }

        public Customer withUpdatedAt(long timestamp) {
            return new Customer(id, storeId, name, email, addressId, isActive, tier, joinedOn, timestamp);
        }
    }

    public record Staff(int id, Name name, int storeId, boolean isActive, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.STAFF;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name.first(), name.last(), storeId, isActive, toDateTime(updatedAt));
        }
    }

    public record Store(int id, int managerId, Address address, String name, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.STORE;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id, managerId, address.id(), name, address.city().region(), toDateTime(updatedAt));
        }
    }
}
