package dvdw.job.step;

import dvdw.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Sends a plain-text message with attachments. With no mail server in the settings, it is saved in the home. */
final class MailStep implements Step {
    private final List<Setting> recipients;
    private final Supplier<String> subject;
    private final Supplier<Optional<String>> body;
    private final List<Setting> attachments;

    MailStep(Setting definition) {
        definition.allowing("to", "subject", "body", "attach");
        recipients = definition.get("to").items();
        Values.filterConstants(recipients).forEach(MailSender::parseAddresses);
        subject = Values.required(definition.get("subject"), Setting::text);
        body = Values.optional(definition.get("body"), Setting::text);
        attachments = definition.get("attach").items();
    }

    @Override
    public Outcome run(StepContext context) throws IOException {
        var message = new MailSender.MailMessage(
                recipients,
                subject.get(),
                body.get().orElse(""),
                attachments.stream().map(MailStep::requireReadableFile).toList());
        context.say(new MailSender(context.settings().get("mail")).send(message, context.home()));
        return Outcome.DONE;
    }

    @Override
    public void validate(Setting settings) {
        new MailSender(settings.get("mail")).validate(!recipients.isEmpty());
    }

    private static Path requireReadableFile(Setting attachment) {
        Path file = attachment.path().orElseThrow(() -> attachment.createError("is missing"));
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw attachment.createError("names " + file + ", which is not a readable file");
        }
        return file;
    }
}
