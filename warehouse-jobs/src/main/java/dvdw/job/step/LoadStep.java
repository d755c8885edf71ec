package dvdw.job.step;

import dvdw.api.load.AsOf;
import dvdw.api.load.DayRange;
import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.ReadOverrides;
import dvdw.api.load.SourceSelection;
import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.settings.Setting;
import dvdw.source.config.SourceConnectionInfo;
import dvdw.staging.TableLoadResult;
import dvdw.staging.deletion.DeletionPolicy;
import dvdw.warehouse.Remedy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** One load, with the parameters of {@code dvdw load}. A failed load is rolled back, so it is safe to retry. */
final class LoadStep implements Step {
    private final Setting definition;
    private final Supplier<Optional<String>> source;
    private final Supplier<Optional<String>> fallback;
    private final Supplier<Optional<Boolean>> append;
    private final Supplier<Optional<LocalDate>> firstDay;
    private final Supplier<Optional<LocalDate>> lastDay;
    private final Supplier<Optional<AsOf>> asOf;
    private final Supplier<Optional<DeletionPolicy.Choice>> deletions;
    private final List<Setting> acceptedChecks;
    private final boolean hasSource;

    LoadStep(Setting definition) {
        this.definition = definition;
        var options = StepOptions.of(
                definition, "source", "fallback", "append", "from", "to", "as_of", "deletions", "accept");
        source = Values.optional(options.getPrimary(), LoadStep::readSource);
        fallback = options.getOptional("fallback", LoadStep::readSource);
        append = options.getOptional("append", Setting::getBoolean);
        firstDay = options.getOptional("from", Values::parseDay);
        lastDay = options.getOptional("to", Values::parseDay);
        asOf = options.getOptional("as_of", value -> value.as("a day, such as 2024-03-01, or a time", AsOf::parse));
        deletions = options.getOptional("deletions", value -> value.oneOf(DeletionPolicy.Choice.class));
        acceptedChecks = options.getList("accept");
        hasSource =
                options.getPrimary().isPresent() || !options.getList("fallback").isEmpty();
        if (options.getList("from").isEmpty() != options.getList("to").isEmpty()) {
            throw definition.createError("needs both from and to for a backfill");
        }
    }

    private static Optional<String> readSource(Setting setting) {
        if (setting.text().filter(String::isBlank).isPresent()) {
            throw setting.createError("is empty. Name a declared source, a directory, a file or a URL");
        }
        return setting.as(
                "a source name, a path or a URL",
                text -> SourceConnectionInfo.Kind.of(text) == SourceConnectionInfo.Kind.FILES
                        ? Path.of(text).toString()
                        : text);
    }

    @Override
    public Outcome run(StepContext context) {
        LoadService service = createService(context.settings(), context.clock());
        LoadRequest request = service.createRequest(createParameters());
        LoadResult result = JobKeySyntax.runWithJobKeys(
                () -> service.load(context.warehouse(), request, new StepLoadListener(context, service)));

        long readCount = sumRows(result, TableLoadResult::read);
        long loadedCount = sumRows(result, TableLoadResult::loaded);
        long rejectedCount = sumRows(result, TableLoadResult::rejected);
        context.set("batch", String.valueOf(result.batchId()));
        context.set("rows_read", String.valueOf(readCount));
        context.set("rows_loaded", String.valueOf(loadedCount));
        context.set("rows_rejected", String.valueOf(rejectedCount));
        context.set("notes", String.join("\n", result.warnings()));
        result.warnings().forEach(context::say);
        context.say("Published batch " + result.batchId() + ".");
        return new Outcome(readCount, loadedCount, rejectedCount);
    }

    private LoadService createService(Setting settings, Clock clock) {
        var service = new LoadService(settings, clock);
        if (!hasSource && !service.hasDeclaredSources()) {
            throw definition.createError("names no source, and dvdw.yaml lists none");
        }
        return service;
    }

    private LoadParameters createParameters() {
        return new LoadParameters(
                new SourceSelection(source.get(), fallback.get(), definition.baseDirectory(), ReadOverrides.NONE),
                append.get().orElse(false),
                asOf.get(),
                firstDay.get().map(day -> new DayRange(day, lastDay.get().orElseThrow())),
                deletions.get().orElse(DeletionPolicy.Choice.CHECK),
                acceptedChecks.stream().map(Setting::requiredText).collect(Collectors.toSet()));
    }

    private static long sumRows(LoadResult result, ToLongFunction<TableLoadResult> rowCount) {
        return result.tables().stream().mapToLong(rowCount).sum();
    }

    @Override
    public void validate(Setting settings) {
        createService(settings, Clock.systemUTC());
        CheckStep.requireKnownChecks(settings, acceptedChecks);
    }

    @Override
    public Set<String> sets() {
        return Set.of("batch", "rows_read", "rows_loaded", "rows_rejected", "notes");
    }

    /** Links the step's record to its batch, and ends the load at the step's timeout. */
    private static final class StepLoadListener implements LoadListener {
        private final StepContext context;
        private final LoadService service;
        private final AtomicBoolean hasStarted = new AtomicBoolean();

        StepLoadListener(StepContext context, LoadService service) {
            this.context = context;
            this.service = service;
        }

        @Override
        public Optional<String> formatRemedy(Remedy remedy) {
            return JobKeySyntax.formatKey(remedy);
        }

        @Override
        public void onSourceWait(String message) {
            context.say(message);
        }

        @Override
        public void onStepStart(String stepName) {
            if (!hasStarted.getAndSet(true)) {
                service.findPendingBatchId(context.warehouse()).ifPresent(context::recordBatchId);
            }
            context.throwIfCancelled();
        }

        @Override
        public void onRowsRead(int rowCount) {
            context.throwIfCancelled();
        }
    }
}
