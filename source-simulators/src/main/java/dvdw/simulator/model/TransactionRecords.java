package dvdw.simulator.model;

import static dvdw.simulator.model.SimulationCalendar.NEVER;
import static dvdw.simulator.model.SimulationCalendar.toDateTime;
import static dvdw.simulator.model.SourceRecord.toDecimal;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The records of copies, rentals and payments. */
public final class TransactionRecords {
    private TransactionRecords() {}

    public enum CopyStatus {
        AVAILABLE,
        DAMAGED,
        LOST
    }

    public enum PaymentType {
        RENT,
        LATE_FEE,
        /** Negative when it is refunded. */
        DEPOSIT,
        REFUND
    }

    /** The text that a source system stores for {@code constant}. */
    public static String toCode(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public record Inventory(int id, int filmId, int storeId, CopyStatus status, long acquiredAt, long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.INVENTORY;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, filmId, storeId, toCode(status), toDateTime(acquiredAt), toDateTime(updatedAt));
        }
    }

    /** {@code returnedAt} is determined at checkout; {@link #asOf} hides a return that is still in the future. */
    public record Rental(
            int id,
            long rentedAt,
            int inventoryId,
            int customerId,
            int staffId,
            int storeId,
            int price,
            long returnedAt,
            long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.RENTAL;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id,
                    toDateTime(rentedAt),
                    inventoryId,
                    customerId,
                    staffId,
                    isOut() ? null : toDateTime(returnedAt),
                    toDecimal(price),
                    toDateTime(updatedAt));
        }

        public boolean isOut() {
            return returnedAt == NEVER;
        }

        public Rental asOf(long timestamp) {
            return returnedAt < timestamp ? withTimestamps(returnedAt, returnedAt) : withTimestamps(NEVER, rentedAt);
        }

        public Rental withUpdatedAt(long timestamp) {
            return withTimestamps(returnedAt, timestamp);
        }

        private Rental withTimestamps(long newReturnedAt, long newUpdatedAt) {
            return new Rental(
                    id, rentedAt, inventoryId, customerId, staffId, storeId, price, newReturnedAt, newUpdatedAt);
        }
    }

    public record Payment(
            int id,
            Rental rental,
            int staffId,
            int amount,
            long paidAt,
            String method,
            PaymentType type,
            long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.PAYMENT;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id,
                    rental.customerId(),
                    staffId,
                    rental.id(),
                    toDecimal(amount),
                    toDateTime(paidAt),
                    method,
                    toCode(type),
                    toDateTime(updatedAt));
        }

        public Payment withUpdatedAt(long timestamp) {
            return new Payment(id, rental, staffId, amount, paidAt, method, type, timestamp);
        }

        public Payment withZeroAmount() {
            return new Payment(id, rental, staffId, 0, paidAt, method, type, updatedAt);
        }
    }
}
