package dvdw.job.step;

import dvdw.api.check.CheckRun;
import dvdw.api.check.CheckService;
import dvdw.settings.Setting;
import java.time.Clock;
import java.util.List;
import java.util.Set;

/** Runs the quality checks on the whole warehouse. With checks named, only those run, and a warning fails it too. */
final class CheckStep implements Step {
    private final List<Setting> checkNames;

    CheckStep(Setting definition) {
        checkNames = definition.items();
    }

    @Override
    public Outcome run(StepContext context) {
        var service = new CheckService(context.settings(), context.clock());
        CheckRun checkRun = checkNames.isEmpty()
                ? service.runAllChecks(context.warehouse())
                : service.runNamedChecks(
                        context.warehouse(),
                        checkNames.stream().map(Setting::requiredText).toList());
        List<String> warnings = checkRun.summary().listWarnings();
        if (!checkRun.failsOnWarning()) {
            warnings.forEach(context::say);
        }
        checkRun.requirePassed();
        context.set("warnings", String.join("\n", warnings));
        return Outcome.DONE;
    }

    @Override
    public void validate(Setting settings) {
        requireKnownChecks(settings, checkNames);
    }

    /** Skips the names that contain a variable, which has no value before the job runs. */
    static void requireKnownChecks(Setting settings, List<Setting> names) {
        var service = new CheckService(settings, Clock.systemUTC());
        Values.filterConstants(names).forEach(name -> service.requireKnownCheck(name.requiredText()));
    }

    @Override
    public Set<String> sets() {
        return Set.of("warnings");
    }
}
