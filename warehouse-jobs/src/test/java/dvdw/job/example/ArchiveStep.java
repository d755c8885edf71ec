package dvdw.job.example;

import dvdw.job.step.Outcome;
import dvdw.job.step.Step;
import dvdw.job.step.StepKind;
import dvdw.job.step.Values;
import dvdw.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Adds the step {@code archive: {file: PATH, to: DIRECTORY}}, which moves a file to that directory. */
public final class ArchiveStep implements StepKind {
    @Override
    public String name() {
        return "archive";
    }

    @Override
    public Step read(Setting definition) {
        definition.allowing("file", "to");
        Supplier<Path> file = Values.required(definition.get("file"), Setting::path);
        Supplier<Path> directory = Values.required(definition.get("to"), Setting::path);
        return context -> {
            Path target =
                    Files.createDirectories(directory.get()).resolve(file.get().getFileName());
            context.say("Moved to " + Files.move(file.get(), target));
            return Outcome.DONE;
        };
    }
}
