package dvdw.simulator.model;

import dvdw.simulator.model.FilmCatalogue.CatalogueEntry;
import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.TransactionRecords.CopyStatus;
import dvdw.simulator.model.TransactionRecords.Inventory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Simulates the copies: they are purchased, rented, transferred, damaged, repaired and lost. */
final class InventorySimulator {
    private static final int INITIAL_FILMS_PER_STORE = 380;
    private static final int MAX_SAMPLE_ATTEMPTS = 40;

    static final class Copy {
        final int id;
        final CatalogueEntry entry;
        final long acquiredAt;
        /** The store's demand factor for the film. Purchasing ignores it, which is what makes transfers worthwhile. */
        double localDemandFactor;

        boolean isAvailable = true;

        Copy(int id, CatalogueEntry entry, long acquiredAt) {
            this.id = id;
            this.entry = entry;
            this.acquiredAt = acquiredAt;
        }
    }

    /** A store's copies, weighted by demand. A film's demand is divided among its copies. */
    private record CopySamplers(WeightedSampler<Copy> newReleases, WeightedSampler<Copy> backCatalogue) {}

    private final SimulationContext context;
    private final SeededRandom random;
    private final Geography geography;
    private final FilmCatalogue catalogue;
    private final List<List<Copy>> copiesByStore = new ArrayList<>();
    private final List<@Nullable CopySamplers> samplersByStore = new ArrayList<>();
    private int lastCopyId;

    InventorySimulator(SimulationContext context, Geography geography, FilmCatalogue catalogue) {
        this.context = context;
        this.random = context.random;
        this.geography = geography;
        this.catalogue = catalogue;
        double stockedRatio = Math.min(
                0.9, (double) INITIAL_FILMS_PER_STORE / catalogue.getEntries().size());
        for (SimulatedStore store : geography.getStores()) {
            copiesByStore.add(new ArrayList<>());
            samplersByStore.add(null);
            for (CatalogueEntry entry : catalogue.getEntries()) {
                if (entry.isNew || random.nextBoolean(stockedRatio)) {
                    purchaseCopies(
                            entry,
                            store,
                            SimulationCalendar.toTimestamp(
                                    Math.max(entry.releasedOn, -random.nextIntBetween(400, 1200)), 6));
                }
            }
        }
    }

    void startWeek(List<CatalogueEntry> releases) {
        for (SimulatedStore store : geography.getStores()) {
            releases.forEach(entry -> purchaseCopies(entry, store, context.getNow()));
            samplersByStore.set(store.id() - 1, null);
        }
    }

    private void purchaseCopies(CatalogueEntry entry, SimulatedStore store, long timestamp) {
        double copiesPerPopularity = entry.isNew && context.plan.getStaffPerStore() > 2 ? 1.3 : 0.2;
        for (int copyCount = Math.min(5, random.roundRandomly(0.9 + copiesPerPopularity * entry.popularity));
                copyCount > 0;
                copyCount--) {
            addToStore(new Copy(++lastCopyId, entry, timestamp), store);
        }
    }

    private void addToStore(Copy copy, SimulatedStore store) {
        long storeFilmKey = (long) store.id() << 32 | copy.entry.film.id();
        copy.localDemandFactor = new SeededRandom(context.plan.seed() * 1_000_003 + storeFilmKey).nextLogNormal(0.9);
        getCopies(store).add(copy);
        samplersByStore.set(store.id() - 1, null);
        saveCopy(copy, store, CopyStatus.AVAILABLE);
    }

    /** Takes a copy off the shelf for a customer. Null if no sampled copy is available and acceptable. */
    @Nullable
    Copy checkOutCopy(SimulatedStore store, Genre preferredGenre, double newReleaseProbability) {
        CopySamplers samplers = getSamplers(store);
        boolean prefersNewRelease = !samplers.newReleases().isEmpty() && random.nextBoolean(newReleaseProbability);
        for (int attempt = 0; attempt < MAX_SAMPLE_ATTEMPTS; attempt++) {
            WeightedSampler<Copy> sampler = prefersNewRelease && attempt < MAX_SAMPLE_ATTEMPTS / 2
                    ? samplers.newReleases()
                    : samplers.backCatalogue();
            Copy copy = sampler.isEmpty() ? null : sampler.sample(random);
            if (copy != null && copy.isAvailable && (copy.entry.genre == preferredGenre || random.nextBoolean(0.25))) {
                copy.isAvailable = false;
                return copy;
            }
        }
        return null;
    }

    private CopySamplers getSamplers(SimulatedStore store) {
        CopySamplers samplers = samplersByStore.get(store.id() - 1);
        if (samplers == null) {
            int[] copyCount = new int[catalogue.getEntries().size() + 1];
            getCopies(store).forEach(copy -> copyCount[copy.entry.film.id()]++);
            samplers = new CopySamplers(buildSampler(store, true, copyCount), buildSampler(store, false, copyCount));
            samplersByStore.set(store.id() - 1, samplers);
        }
        return samplers;
    }

    private WeightedSampler<Copy> buildSampler(SimulatedStore store, boolean isNew, int[] copyCount) {
        return new WeightedSampler<>(
                getCopies(store).stream()
                        .filter(copy -> copy.entry.isNew == isNew)
                        .toList(),
                copy -> copy.entry.demand * copy.localDemandFactor / copyCount[copy.entry.film.id()]);
    }

    /** Transfers a few copies before the stores open, at random rather than by demand. */
    void transferCopies() {
        for (int i = random.roundRandomly(Math.max(0.3, 0.08 * copiesByStore.size())); i > 0; i--) {
            SimulatedStore sourceStore = random.pickElement(geography.getStores());
            Copy copy = getCopies(sourceStore).isEmpty() ? null : random.pickElement(getCopies(sourceStore));
            if (copy != null && copy.isAvailable) {
                copy.isAvailable = false;
                context.scheduleAfterDays(0, 8, () -> {
                    getCopies(sourceStore).remove(copy);
                    samplersByStore.set(sourceStore.id() - 1, null);
                    copy.isAvailable = true;
                    addToStore(copy, geography.getNextStore(sourceStore));
                });
            }
        }
    }

    void markDamaged(Copy copy, SimulatedStore store) {
        saveCopy(copy, store, CopyStatus.DAMAGED);
        if (random.nextBoolean(0.5)) {
            context.scheduleAfterDays(random.nextIntBetween(7, 21), 9, () -> {
                copy.isAvailable = true;
                saveCopy(copy, store, CopyStatus.AVAILABLE);
            });
        }
    }

    void saveCopy(Copy copy, SimulatedStore store, CopyStatus status) {
        context.recordChange(
                new Inventory(copy.id, copy.entry.film.id(), store.id(), status, copy.acquiredAt, context.getNow()));
    }

    private List<Copy> getCopies(SimulatedStore store) {
        return copiesByStore.get(store.id() - 1);
    }
}
