package dvdw.simulator.model;

import dvdw.simulator.model.FilmRecords.Actor;
import dvdw.simulator.model.FilmRecords.Category;
import dvdw.simulator.model.FilmRecords.Film;
import dvdw.simulator.model.FilmRecords.FilmLink;
import dvdw.simulator.model.FilmRecords.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Simulates film releases, the decay of their demand, and their price reductions. */
final class FilmCatalogue {
    private static final int NEW_RELEASE_DAYS = 120;
    private static final List<String> RATINGS = List.of("G", "PG", "PG-13", "PG-13", "R", "R", "NC-17");

    /** A film's current row, and its latent attributes, which no source exports. */
    static final class CatalogueEntry {
        final Genre genre;
        final double popularity;
        final int releasedOn;
        Film film;
        double demand;
        boolean isNew;

        CatalogueEntry(Film film, Genre genre, double popularity, int releasedOn) {
            this.film = film;
            this.genre = genre;
            this.popularity = popularity;
            this.releasedOn = releasedOn;
        }
    }

    private final SimulationContext context;
    private final SeededRandom random;
    private final NameGenerator nameGenerator;
    private final Language english;
    private final Language mandarin;
    private final Map<String, Category> categories = new HashMap<>();
    private final List<CatalogueEntry> entries = new ArrayList<>();
    private final int actorCount;

    FilmCatalogue(SimulationContext context, NameGenerator nameGenerator) {
        this.context = context;
        this.random = context.random;
        this.nameGenerator = nameGenerator;
        english = context.recordChange(new Language(1, "English", context.getNow()));
        mandarin = context.recordChange(new Language(2, "Mandarin", context.getNow()));
        actorCount = Math.max(6, context.plan.getFilmCount() / 3);
        for (int id = 1; id <= actorCount; id++) {
            context.recordChange(new Actor(id, nameGenerator.generatePersonName(), context.getNow()));
        }
        // Backfills the past year's releases at the future rate, so that the first months have steady-state demand.
        int recentCount = (int) Math.min(52 * getReleasesPerWeek(), context.plan.getFilmCount() / 3.0);
        for (int i = 0; i < context.plan.getFilmCount(); i++) {
            releaseFilm(i < recentCount ? -2 - i * 365 / recentCount : -random.nextIntBetween(366, 9000));
        }
        entries.forEach(this::updateDemandAndPrice);
    }

    List<CatalogueEntry> getEntries() {
        return entries;
    }

    /** Ages every film by a week, and returns the new ones. */
    List<CatalogueEntry> startWeek() {
        int previousCount = entries.size();
        for (int i = random.roundRandomly(getReleasesPerWeek()); i > 0; i--) {
            releaseFilm(context.getDay());
        }
        entries.forEach(this::updateDemandAndPrice);
        return entries.subList(previousCount, entries.size());
    }

    private double getReleasesPerWeek() {
        return Math.min(4, Math.max(0.25, context.plan.getFilmCount() / 160.0));
    }

    private void releaseFilm(int day) {
        int id = entries.size() + 1;
        Genre genre = random.pickElement(Genre.ALL);
        double popularity = random.nextLogNormal(0.9);
        boolean isChinese = random.nextBoolean(0.1);
        Film film = new Film(
                id,
                nameGenerator.generateTitle(isChinese),
                SimulationCalendar.toDate(day).getYear(),
                isChinese ? mandarin : english,
                random.nextIntBetween(3, 7),
                computeListPrice(context.getDay() - day, popularity),
                random.nextIntBetween(78, 165),
                100 * random.nextIntBetween(12, 29) + 99,
                random.pickElement(genre == Genre.CHILDREN ? RATINGS.subList(0, 2) : RATINGS),
                context.getNow());
        entries.add(new CatalogueEntry(context.recordChange(film), genre, popularity, day));

        var actorIds = new TreeSet<Integer>();
        for (int i = random.nextIntBetween(1, 4); i > 0; i--) {
            actorIds.add(random.nextIntBetween(1, actorCount));
        }
        actorIds.forEach(
                actor -> context.recordChange(new FilmLink(SakilaTable.FILM_ACTOR, id, actor, context.getNow())));
        assignCategory(genre, id);
        Genre secondGenre = random.pickElement(Genre.ALL);
        if (secondGenre != genre && random.nextBoolean(0.1)) {
            assignCategory(secondGenre, id);
        }
    }

    private void assignCategory(Genre genre, int filmId) {
        Category subgenre = ensureCategory(
                genre.getSubgenre(random.nextBoolean(0.5)),
                ensureCategory(genre.label, ensureCategory(genre.group, null)));
        context.recordChange(new FilmLink(SakilaTable.FILM_CATEGORY, filmId, subgenre.id(), context.getNow()));
    }

    private Category ensureCategory(String name, @Nullable Category parent) {
        int nextId = categories.size() + 1;
        return categories.computeIfAbsent(
                name, key -> context.recordChange(new Category(nextId, name, parent, context.getNow())));
    }

    private void updateDemandAndPrice(CatalogueEntry entry) {
        int ageDays = context.getDay() - entry.releasedOn;
        entry.isNew = ageDays < NEW_RELEASE_DAYS;
        entry.demand = entry.popularity
                * entry.genre.getTrendFactor(context.getDay())
                * (0.4 + StrictMath.exp(-ageDays / 700.0) + 8 * StrictMath.exp(-ageDays / 45.0));
        int price = computeListPrice(ageDays, entry.popularity);
        if (price != entry.film.rate()) {
            entry.film = context.recordChange(entry.film.withRate(price, context.getNow()));
        }
    }

    private static int computeListPrice(int ageDays, double popularity) {
        if (ageDays < 365) {
            return ageDays < NEW_RELEASE_DAYS ? 499 : 349;
        }
        return ageDays > 730 && popularity < 0.7 ? 149 : 249;
    }
}
