package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** The built-in kinds of step, and those that jars on the class path add. */
public final class StepKinds {
    private StepKinds() {}

    /** The step parsers, by the name of their kind. */
    public static Map<String, Function<Setting, Step>> loadParsers() {
        Map<String, Function<Setting, Step>> parsers = new TreeMap<>();
        parsers.put("load", LoadStep::new);
        parsers.put("sql", SqlStep::new);
        parsers.put("check", CheckStep::new);
        parsers.put("report", ReportStep::new);
        parsers.put("export", ExportStep::new);
        parsers.put("wait", WaitStep::new);
        parsers.put("program", ProgramStep::new);
        parsers.put("mail", MailStep::new);
        parsers.put("webhook", WebhookStep::new);
        parsers.put("log", StepKinds::parseLogStep);
        try {
            for (StepKind provider : ServiceLoader.load(StepKind.class)) {
                if (parsers.put(provider.name(), provider::read) != null) {
                    throw Failure.usage(provider.getClass().getName() + " adds the step \"" + provider.name()
                            + "\", which exists already. Give it another name.");
                }
            }
        } catch (ServiceConfigurationError e) {
            throw Failure.usage("A step on the class path could not be loaded: " + e.getMessage());
        }
        return parsers;
    }

    private static Step parseLogStep(Setting definition) {
        Supplier<String> message = Values.required(definition, Setting::text);
        return context -> {
            context.say(message.get());
            return Outcome.DONE;
        };
    }
}
