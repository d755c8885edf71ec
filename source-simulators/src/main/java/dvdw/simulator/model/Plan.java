package dvdw.simulator.model;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.Locale;

/** A chain that makes about {@code rentals} rentals in its first {@code days} days. That rate determines its size. */
public record Plan(long seed, long rentals, int days, KeyFormat keyFormat) {
    /** Six stores over 26 months. */
    public static final Plan DEMO = new Plan(1, 150_000, 790);

    private static final int MAX_RENTALS_PER_DAY = 40_000;

    public Plan {
        if (days < 1) {
            throw Failure.usage("A simulation cannot have " + days + " days.")
                    .withRemedy("Set the day count to 1 or more", Parameter.DAY_COUNT);
        }
        if (rentals < 1) {
            throw Failure.usage("A simulation cannot have " + rentals + " rentals.")
                    .withRemedy("Set the rental count to 1 or more", Parameter.RENTAL_COUNT);
        }
        SimulationCalendar.requireWithinCalendar(days);
        if (rentals > (long) MAX_RENTALS_PER_DAY * days) {
            throw Failure.usage(String.format(
                            Locale.ROOT,
                            "%,d rentals in %,d days exceed the simulator's maximum of %,d rentals a day.",
                            rentals,
                            days,
                            MAX_RENTALS_PER_DAY))
                    .withRemedy("Lower the rental count", Parameter.RENTAL_COUNT)
                    .withRemedy("Or raise the day count", Parameter.DAY_COUNT);
        }
    }

    public Plan(long seed, long rentals, int days) {
        this(seed, rentals, days, KeyFormat.INTEGER);
    }

    /**
     * Fails fast if the maximum heap is too small, where the work would spend minutes in garbage collection.
     *
     * @param bytesPerEntity the memory needed for each customer and copy that the chain has ever had
     */
    public void requireMemory(int elapsedDays, int bytesPerEntity) {
        double totalCustomers = getCustomerCount() * (1 + elapsedDays / 780.0);
        double totalCopies = getStoreCount() * (500.0 + 1.2 * elapsedDays);
        long megabytes = 32 + (long) ((totalCustomers + totalCopies) * bytesPerEntity / 1e6);
        if (megabytes > Runtime.getRuntime().maxMemory() / 1e6) {
            throw Failure.usage("A chain of this size needs more memory than the JVM's maximum heap. Run the command"
                    + " again with JAVA_OPTS=-Xmx" + (megabytes / 256 + 2) * 256 + "m.");
        }
    }

    double getRentalsPerDay() {
        return (double) rentals / days;
    }

    int getStoreCount() {
        return (int) Math.max(2, Math.round(getRentalsPerDay() / 32));
    }

    int getStaffPerStore() {
        return getRentalsPerDay() < 20 ? 2 : 4;
    }

    /** A very small chain has few customers, who rent often, so that a person can read all of its data. */
    int getCustomerCount() {
        return (int) Math.max(8, 13 * getRentalsPerDay() * Math.min(1, getRentalsPerDay() / 25));
    }

    int getFilmCount() {
        return (int) Math.max(
                8, Math.min(2.5 * getRentalsPerDay(), Math.min(45 * Math.sqrt(getRentalsPerDay()), 1500)));
    }
}
