package dvdw.console.page;

import dvdw.api.history.MemberVersion;
import dvdw.api.history.PersonHistory;
import dvdw.api.history.PersonHistory.DailyRentalCount;
import dvdw.console.view.ValueFormatter;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Positions a person's versions and rentals on a time axis. Offsets and widths are CSS percentages. */
public record Timeline(Instant start, Instant end, List<DailyRentalCount> dailyCounts, long maxDailyRentalCount) {
    private static final int TICK_COUNT = 5;
    private static final int MARGIN_DIVISOR = 25;
    private static final Duration MIN_MARGIN = Duration.ofDays(3);
    private static final DateTimeFormatter TICK_FORMAT = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);

    public record Tick(String offset, String label) {}

    /** The axis spans the person's changes and rentals, plus a margin. */
    public static Timeline of(PersonHistory history) {
        List<MemberVersion> versions = history.versions();
        List<DailyRentalCount> dailyCounts = history.dailyRentalCounts();
        // The first version's effective date is a sentinel that precedes all facts.
        List<Instant> timestamps = Stream.concat(
                        versions.stream().skip(1).map(MemberVersion::effectiveAt),
                        dailyCounts.stream().map(DailyRentalCount::dayStart))
                .toList();
        if (timestamps.isEmpty()) {
            return new Timeline(
                    versions.getFirst().effectiveAt(), versions.getFirst().expiresAt(), dailyCounts, 0);
        }
        Instant earliest = Collections.min(timestamps);
        Instant latest = Collections.max(timestamps);
        Duration margin = Collections.max(
                List.of(MIN_MARGIN, Duration.between(earliest, latest).dividedBy(MARGIN_DIVISOR)));
        long maxDailyRentalCount = dailyCounts.stream()
                .mapToLong(DailyRentalCount::rentalCount)
                .max()
                .orElse(0);
        return new Timeline(earliest.minus(margin), latest.plus(margin), dailyCounts, maxDailyRentalCount);
    }

    public static long sumRentalCounts(List<DailyRentalCount> dailyCounts) {
        return dailyCounts.stream().mapToLong(DailyRentalCount::rentalCount).sum();
    }

    public String getOffset(Instant timestamp) {
        return ValueFormatter.formatPercentage(getSecondsFromStart(timestamp), getSecondsFromStart(end));
    }

    /** The offset of the day's noon, clamped to the validity interval of the version that its rentals reference. */
    public String getBarOffset(DailyRentalCount day, MemberVersion version) {
        Instant noon = day.dayStart().plus(Duration.ofHours(12));
        return getOffset(
                Collections.min(List.of(version.expiresAt(), Collections.max(List.of(noon, version.effectiveAt())))));
    }

    /** The highest bar takes 80% of the plot's height. */
    public String getBarHeight(DailyRentalCount day) {
        return ValueFormatter.formatPercentage(4 * day.rentalCount(), 5 * maxDailyRentalCount);
    }

    public String getWidth(MemberVersion version) {
        return ValueFormatter.formatPercentage(
                getSecondsFromStart(version.expiresAt()) - getSecondsFromStart(version.effectiveAt()),
                getSecondsFromStart(end));
    }

    public List<DailyRentalCount> listDailyCounts(MemberVersion version) {
        return dailyCounts.stream()
                .filter(day -> day.version() == version.number())
                .toList();
    }

    public List<Tick> listTicks(ZoneId zone) {
        return IntStream.range(0, TICK_COUNT)
                .mapToObj(index -> start.plusSeconds(getSecondsFromStart(end) * (2L * index + 1) / (2 * TICK_COUNT)))
                .map(timestamp -> LocalDate.ofInstant(timestamp, zone).atStartOfDay(zone))
                .map(dayStart -> new Tick(getOffset(dayStart.toInstant()), TICK_FORMAT.format(dayStart)))
                .toList();
    }

    /** Clamped to the axis. */
    private long getSecondsFromStart(Instant timestamp) {
        return Math.max(0, Math.min(timestamp.getEpochSecond(), end.getEpochSecond()) - start.getEpochSecond());
    }
}
