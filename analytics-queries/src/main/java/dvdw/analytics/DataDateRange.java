package dvdw.analytics;

import java.time.LocalDate;
import java.time.ZonedDateTime;

/**
 * The date range of the warehouse's rentals.
 *
 * @param today the last day with a rental
 * @param loadedAt when the latest load was published, in the warehouse's zone
 */
public record DataDateRange(LocalDate firstRental, LocalDate today, ZonedDateTime loadedAt) {}
