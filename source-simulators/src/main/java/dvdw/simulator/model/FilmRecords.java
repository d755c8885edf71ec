package dvdw.simulator.model;

import static dvdw.simulator.model.SimulationCalendar.toDateTime;
import static dvdw.simulator.model.SourceRecord.toDecimal;

import dvdw.simulator.model.PartyRecords.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of the film catalogue. */
public final class FilmRecords {
    private FilmRecords() {}

    public record Language(int id, String name, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.LANGUAGE;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name, toDateTime(updatedAt));
        }
    }

    public record Category(int id, String name, @Nullable Category parent, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.CATEGORY;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name, parent == null ? null : parent.id(), toDateTime(updatedAt));
        }
    }

    public record Actor(int id, Name name, long updatedAt) implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.ACTOR;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, name.first(), name.last(), toDateTime(updatedAt));
        }
    }

    public record Film(
            int id,
            String title,
            int releaseYear,
            Language language,
            int daysAllowed,
            int rate,
            int minutes,
            int replacementCost,
            String rating,
            long updatedAt)
            implements SourceRecord {
        @Override
        public SakilaTable table() {
            return SakilaTable.FILM;
        }

        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(
                    id,
                    title,
                    releaseYear,
                    language.id(),
                    daysAllowed,
                    toDecimal(rate),
                    minutes,
                    toDecimal(replacementCost),
                    rating,
                    toDateTime(updatedAt));
        }

        Film withRate(int newRate, long timestamp) {
            return new Film(
                    id,
                    title,
                    releaseYear,
                    language,
                    daysAllowed,
                    newRate,
                    minutes,
                    replacementCost,
                    rating,
                    timestamp);
        }
    }

    /** A row of {@code film_actor} or {@code film_category}. */
    public record FilmLink(SakilaTable table, int id, int otherId, long updatedAt) implements SourceRecord {
        @Override
        public List<@Nullable Object> getValues() {
            return SourceRecord.of(id, otherId, toDateTime(updatedAt));
        }
    }
}
