package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Polls until matching files exist and have stopped changing, so that no partially copied file is loaded. */
final class WaitStep implements Step {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofHours(1);
    private static final Duration DEFAULT_STABILITY_PERIOD = Duration.ofSeconds(2);
    private static final long POLL_INTERVAL_MILLIS = 250;

    private record FileState(Path file, long size, Instant modifiedAt) {}

    private final List<Supplier<FilePattern>> patterns;
    private final Supplier<Optional<Duration>> timeoutOption;
    private final Supplier<Optional<Duration>> stabilityOption;
    private final Supplier<Optional<Duration>> maxAgeOption;

    WaitStep(Setting definition) {
        var options = StepOptions.of(definition, "for", "at_most", "steady", "newer_than");
        patterns = options.getPrimary().items().stream()
                .map(item -> Values.required(item, FilePattern::of))
                .toList();
        if (patterns.isEmpty()) {
            throw definition.createError("needs a file to wait for");
        }
        timeoutOption = options.getOptional("at_most", Setting::duration);
        stabilityOption = options.getOptional("steady", Setting::duration);
        maxAgeOption = options.getOptional("newer_than", Setting::duration);
    }

    @Override
    public Outcome run(StepContext context) throws InterruptedException {
        List<FilePattern> expectedFiles = patterns.stream().map(Supplier::get).toList();
        Instant minModifiedAt =
                maxAgeOption.get().map(age -> Instant.now().minus(age)).orElse(Instant.MIN);
        Duration timeout = timeoutOption.get().orElse(DEFAULT_TIMEOUT);
        Duration stabilityPeriod = stabilityOption.get().orElse(DEFAULT_STABILITY_PERIOD);
        context.say("Waiting for "
                + expectedFiles.stream().map(FilePattern::toString).collect(Collectors.joining(", ")));

        Instant deadline = Instant.now().plus(timeout);
        Instant changedAt = Instant.now();
        List<List<FileState>> previousStates = List.of();
        while (true) {
            Instant now = Instant.now();
            List<List<FileState>> currentStates = expectedFiles.stream()
                    .map(pattern -> readFileStates(pattern, minModifiedAt))
                    .toList();
            changedAt = currentStates.equals(previousStates) ? changedAt : now;
            int missingIndex = currentStates.indexOf(List.<FileState>of());
            if (missingIndex < 0 && !now.isBefore(changedAt.plus(stabilityPeriod))) {
                return new Outcome(currentStates.stream().mapToLong(List::size).sum(), null, null);
            }
            if (missingIndex >= 0 && !now.isBefore(deadline)) {
                throw Failure.failed("No " + (minModifiedAt.equals(Instant.MIN) ? "" : "new ") + "file "
                        + expectedFiles.get(missingIndex) + " arrived within " + timeout.toSeconds() + " s.");
            }
            // Files that arrived before the deadline get the full stability period, even if it ends after the deadline.
            if (!previousStates.isEmpty() && changedAt.isAfter(deadline)) {
                throw Failure.failed(expectedFiles + " was still changing after " + timeout.toSeconds() + " s.");
            }
            previousStates = currentStates;
            Thread.sleep(POLL_INTERVAL_MILLIS);
        }
    }

    private static List<FileState> readFileStates(FilePattern pattern, Instant minModifiedAt) {
        return pattern.matches().stream()
                .map(file -> new FileState(
                        file,
                        file.toFile().length(),
                        Instant.ofEpochMilli(file.toFile().lastModified())))
                .filter(state -> state.modifiedAt.isAfter(minModifiedAt))
                .toList();
    }
}
