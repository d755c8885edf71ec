package dvdw.load;

import dvdw.quality.AffectedKeys;
import dvdw.quality.CheckRegistry;
import dvdw.quality.CheckRunner;
import dvdw.quality.CheckScope;
import dvdw.quality.CheckSummary;
import dvdw.quality.ErrorLogResolver;
import dvdw.settings.Setting;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jooq.DSLContext;

/** Runs the quality checks on a batch before it is published. */
public record QualityGate(CheckRegistry checks) {
    static final QualityGate DEFAULT = new QualityGate(CheckRegistry.BUILT_IN);

    static QualityGate from(Setting settings) {
        return new QualityGate(CheckRegistry.from(settings));
    }

    /** A runner over the whole published warehouse. */
    public CheckRunner createWarehouseRunner(DSLContext snapshot, List<SourceSettings> sources, Clock clock) {
        return new CheckRunner(
                snapshot, checks, CheckScope.ofWarehouse(), clock.instant(), getExpectedIntervals(sources));
    }

    /** Returns the warnings, or throws if a blocking check fails. A rebuild has no request. */
    List<String> runChecks(
            DSLContext transaction,
            StepRecorder recorder,
            Optional<LoadRequest> request,
            List<AffectedKeys> affectedKeys) {
        CheckSummary summary = request.isPresent()
                ? checkLoad(transaction, recorder, request.get(), affectedKeys)
                : checkRebuild(transaction, recorder);
        summary.save(recorder.warehouse().dslContext(), recorder.batch().id());
        List<String> blockingChecks = summary.listBlockingChecks();
        if (blockingChecks.isEmpty()) {
            return summary.listWarnings();
        }
        String problem = "Batch " + recorder.batch().id() + " failed " + String.join(" and ", blockingChecks)
                + ", so nothing was published.\n" + summary.formatBlockingResults() + "\nRemove the cause and ";
        if (request.isEmpty()) {
            throw Failure.refused(problem + "rebuild again. If the data is correct, set checks."
                    + blockingChecks.getFirst() + ".severity to warn in dvdw.yaml.");
        }
        throw Failure.refused(problem + "load again.")
                .withRemedy(
                        "If the data is correct, accept the failed checks, which is recorded",
                        Parameter.ACCEPTED_CHECKS,
                        String.join(",", blockingChecks));
    }

    private CheckSummary checkLoad(
            DSLContext transaction, StepRecorder recorder, LoadRequest request, List<AffectedKeys> affectedKeys) {
        ErrorLogResolver.closeCorrectedEntries(transaction, recorder.batch().id());
        CheckScope scope = CheckScope.ofLoad(transaction, recorder.batch().id(), affectedKeys, checks);
        return new CheckRunner(
                        transaction, checks, scope, recorder.clock().instant(), getExpectedIntervals(request.sources()))
                .runChecks(request.accepted());
    }

    /** A rebuild loads no data, so the checks that the user accepted earlier stay accepted. */
    private CheckSummary checkRebuild(DSLContext transaction, StepRecorder recorder) {
        var runner = new CheckRunner(
                transaction,
                checks,
                CheckScope.ofRebuild(recorder.batch().id()),
                recorder.clock().instant(),
                Map.of());
        return runner.runChecks(runner.findAcceptedChecks());
    }

    private static Map<String, Duration> getExpectedIntervals(List<SourceSettings> sources) {
        Map<String, Duration> intervals = new TreeMap<>();
        sources.forEach(
                source -> source.expectedInterval().ifPresent(interval -> intervals.put(source.name(), interval)));
        return intervals;
    }
}
