package dvdw.simulator.model;

import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.Customer;
import dvdw.simulator.model.PartyRecords.Name;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A customer's account attributes, and the latent behaviour that no source exports. */
final class SimulatedCustomer {
    private static final List<String> PAYMENT_METHODS =
            List.of("card", "card", "card", "cash", "cash", "mobile", "voucher");

    enum Tier {
        BASIC(0, 1),
        SILVER(20, 1.1),
        GOLD(50, 1.2);

        final int discount;
        final double visitFactor;

        Tier(int discount, double visitFactor) {
            this.discount = discount;
            this.visitFactor = visitFactor;
        }

        static Tier fromRentalCount(double rentalsPerHalfYear) {
            return rentalsPerHalfYear >= 32 ? GOLD : rentalsPerHalfYear >= 16 ? SILVER : BASIC;
        }
    }

    final int id;
    final int joinedOn;
    final Genre preferredGenre;
    final double visitRate;
    private final double additionalRentalProbability;
    private final double newReleaseProbability;
    private final String preferredPaymentMethod;

    Name name;

    @Nullable
    String mailDomain;

    Address address;
    SimulatedStore homeStore;
    Tier tier = Tier.BASIC;
    boolean hasAccount = true;
    long updatedAt;

    int rentalsSinceReview;
    boolean isChurned;
    int decayStartDay = Integer.MAX_VALUE;
    int decayDays = 1;

    SimulatedCustomer(int id, int joinedOn, Name name, Address address, SimulatedStore homeStore, SeededRandom random) {
        this.id = id;
        this.joinedOn = joinedOn;
        this.name = name;
        this.address = address;
        this.homeStore = homeStore;
        preferredGenre = random.pickElement(Genre.ALL);
        visitRate = random.nextLogNormal(0.7);
        additionalRentalProbability = 0.2 + 0.4 * random.nextDouble();
        newReleaseProbability = 0.2 + 0.5 * random.nextDouble();
        preferredPaymentMethod = random.pickElement(PAYMENT_METHODS);
        mailDomain = random.nextBoolean(0.92) ? "example.com" : null;
    }

    private @Nullable String buildEmail() {
        if (mailDomain == null) {
            return null;
        }
        String letters = name.first().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        return (letters.isEmpty() ? "member" : letters) + id + "@" + mailDomain;
    }

    /** 1 for a regular customer. It decays before churn, and scales visits, basket size and demand for new releases. */
    double getActivityFactor(int day) {
        return isChurned ? 0 : day < decayStartDay ? 1 : Math.max(0.2, 1 - 0.8 * (day - decayStartDay) / decayDays);
    }

    double getVisitWeight(int day) {
        return visitRate * tier.visitFactor * getActivityFactor(day);
    }

    double getAdditionalRentalProbability(int day) {
        return additionalRentalProbability * getActivityFactor(day);
    }

    double getNewReleaseProbability(int day) {
        return newReleaseProbability * getActivityFactor(day);
    }

    String samplePaymentMethod(SeededRandom random) {
        return random.nextBoolean(0.8) ? preferredPaymentMethod : random.pickElement(PAYMENT_METHODS);
    }

    Customer toRecord() {
        return new Customer(
                id,
                homeStore.id(),
                name,
                buildEmail(),
                address.id(),
                hasAccount,
                TransactionRecords.toCode(tier),
                joinedOn,
                updatedAt);
    }
}
