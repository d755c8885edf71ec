package dvdw.simulator.model;

import java.util.List;

/** The middle level of the category hierarchy. Each customer prefers one genre. */
enum Genre {
    ACTION("Thrills", "Action", 0.05, "Martial Arts", "Heist"),
    SUSPENSE("Thrills", "Suspense", 0.15, "Detective", "Horror"),
    ADVENTURE("Thrills", "Adventure", -0.35, "Western", "Seafaring"),
    COMEDY("Stories", "Comedy", 0, "Romantic Comedy", "Satire"),
    DRAMA("Stories", "Drama", -0.05, "Period Drama", "Courtroom"),
    FANTASY("Stories", "Fantasy", 0.2, "Space", "Myth"),
    CHILDREN("Family", "Children", 0.05, "Animation", "Animal Tales"),
    FACTUAL("Family", "Factual", -0.25, "Nature", "Music");

    static final List<Genre> ALL = List.of(values());

    final String group;
    final String label;
    private final double yearlyTrend;
    private final String firstSubgenre;
    private final String secondSubgenre;

    Genre(String group, String label, double yearlyTrend, String firstSubgenre, String secondSubgenre) {
        this.group = group;
        this.label = label;
        this.yearlyTrend = yearlyTrend;
        this.firstSubgenre = firstSubgenre;
        this.secondSubgenre = secondSubgenre;
    }

    String getSubgenre(boolean isFirst) {
        return isFirst ? firstSubgenre : secondSubgenre;
    }

    double getTrendFactor(int day) {
        return StrictMath.exp(yearlyTrend * day / 365);
    }
}
