package dvdw.job.step;

import dvdw.analytics.Language;
import dvdw.analytics.report.ReportRequest;
import dvdw.api.key.KeyService;
import dvdw.api.report.ReportFiles;
import dvdw.api.report.ReportService;
import dvdw.settings.Setting;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Writes the owner's report, as {@code dvdw report} does. */
final class ReportStep implements Step {
    private final Supplier<Optional<Path>> outputDirectory;
    private final Supplier<Optional<YearMonth>> month;
    private final Supplier<Optional<String>> storeKey;
    private final Supplier<Optional<Language>> language;
    private final Supplier<Optional<Boolean>> withContacts;

    ReportStep(Setting definition) {
        var options = StepOptions.of(definition, "to", "month", "store", "language", "contacts");
        outputDirectory = Values.optional(options.getPrimary(), Setting::path);
        month = options.getOptional("month", value -> value.as("a month, such as 2024-03", YearMonth::parse));
        storeKey = options.getOptional("store", Setting::text);
        language = options.getOptional("language", value -> value.oneOf(Language.class));
        withContacts = options.getOptional("contacts", Setting::getBoolean);
    }

    @Override
    public Outcome run(StepContext context) {
        var service = new ReportService(context.settings(), context::say);
        ReportRequest defaults = service.getDefaultRequest();
        ReportRequest request = defaults.about(
                        month.get().orElse(null),
                        storeKey.get()
                                .map(new KeyService(context.warehouse())::resolveStoreId)
                                .orElse(null),
                        null)
                .withLanguage(language.get().orElse(defaults.language()))
                .includingContacts(withContacts.get().orElse(false));
        ReportFiles files = JobKeySyntax.runWithJobKeys(
                () -> service.writeReport(context.warehouse(), request, context.home(), outputDirectory.get()));
        context.set("report_page", files.page().toString());
        context.set("report_workbook", files.workbook().toString());
        context.set("report_month", files.month().toString());
        context.say("Wrote " + files.page());
        return Outcome.DONE;
    }

    @Override
    public void validate(Setting settings) {
        ReportRequest.from(settings);
    }

    @Override
    public Set<String> sets() {
        return Set.of("report_page", "report_workbook", "report_month");
    }
}
