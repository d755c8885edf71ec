package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UnsupportedEncodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Sends mail through the SMTP server in the {@code mail} section of {@code dvdw.yaml}. */
final class MailSender {
    private static final String TIMEOUT_MILLIS = "60000";
    private static final String UTF_8 = "UTF-8";
    /** SMTP reply codes 5xx are permanent errors; 4xx are transient. */
    private static final Pattern PERMANENT_ERROR = Pattern.compile("(?s)5\\d\\d[ -].*|STARTTLS is required.*");

    /** If {@code recipients} is empty, the message goes to {@code mail.to}. */
    record MailMessage(List<Setting> recipients, String subject, String body, List<Path> attachments) {}

    private enum Security {
        STARTTLS(587),
        TLS(465),
        NONE(25);

        private final int port;

        Security(int port) {
            this.port = port;
        }
    }

    private final Setting section;

    MailSender(Setting section) {
        this.section = section.allowing("host", "port", "security", "user", "password", "from", "to");
    }

    /** Validates the section without connecting to the server. */
    void validate(boolean hasStepRecipients) {
        if (section.entries().isEmpty()) {
            return;
        }
        createSmtpProperties();
        parseAddresses(section.get("from"));
        section.get("to").items().forEach(MailSender::parseAddresses);
        if (!hasStepRecipients && section.get("to").items().isEmpty()) {
            throw section.get("to").createError("is missing, and the step names no recipient");
        }
        if (section.get("user").text().isPresent()) {
            section.get("password").requiredText();
        }
    }

    /** Returns a status message for the job's log. */
    String send(MailMessage mail, Home home) throws IOException {
        validate(!mail.recipients.isEmpty());
        try {
            MimeMessage message = buildMimeMessage(mail);
            if (section.entries().isEmpty()) {
                return "Not sent, because dvdw.yaml has no mail section. The message is in "
                        + saveToOutbox(message, home);
            }
            Optional<String> user = section.get("user").text();
            if (user.isPresent()) {
                Transport.send(message, user.get(), section.get("password").requiredText());
            } else {
                Transport.send(message);
            }
            return "Sent to " + InternetAddress.toUnicodeString(message.getAllRecipients());
        } catch (AuthenticationFailedException e) {
            // The server's response is omitted, because it may echo the credentials.
            throw section.createError("has a user or password that the server refused");
        } catch (MessagingException cause) {
            throw classifyError(cause);
        }
    }

    private MimeMessage buildMimeMessage(MailMessage mail) throws MessagingException, IOException {
        boolean isLocal = section.entries().isEmpty();
        InternetAddress sender =
                isLocal ? new InternetAddress("dvdw@localhost") : parseAddresses(section.get("from"))[0];
        Properties properties = isLocal ? new Properties() : createSmtpProperties();
        // The Message-ID would otherwise contain this machine's host name and user name.
        properties.setProperty("mail.from", sender.getAddress());
        var message = new MimeMessage(Session.getInstance(properties));
        message.setFrom(sender);
        for (Setting recipient : mail.recipients.isEmpty() ? section.get("to").items() : mail.recipients) {
            message.addRecipients(Message.RecipientType.TO, parseAddresses(recipient));
        }
        message.setSubject(mail.subject.replaceAll("\\p{Cc}+", " "), UTF_8);
        if (mail.attachments.isEmpty()) {
            message.setText(mail.body, UTF_8);
            return message;
        }
        var text = new MimeBodyPart();
        text.setText(mail.body, UTF_8);
        var parts = new MimeMultipart(text);
        for (Path file : mail.attachments) {
            var part = new MimeBodyPart();
            // Base64 preserves every byte, whereas a text encoding would convert line endings.
            part.attachFile(file.toFile(), Files.probeContentType(file), "base64");
            parts.addBodyPart(part);
        }
        message.setContent(parts);
        return message;
    }

    private Properties createSmtpProperties() {
        Security security = section.get("security").oneOf(Security.class).orElse(Security.STARTTLS);
        var properties = new Properties();
        properties.setProperty("mail.smtp.host", section.get("host").requiredText());
        properties.setProperty(
                "mail.smtp.port",
                String.valueOf(section.get("port").getNonNegativeInt().orElse(security.port)));
        properties.setProperty("mail.smtp.starttls.enable", String.valueOf(security == Security.STARTTLS));
        properties.setProperty("mail.smtp.starttls.required", String.valueOf(security == Security.STARTTLS));
        properties.setProperty("mail.smtp.ssl.enable", String.valueOf(security == Security.TLS));
        properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        for (String timeoutKey : List.of("connectiontimeout", "timeout", "writetimeout")) {
            properties.setProperty("mail.smtp." + timeoutKey, TIMEOUT_MILLIS);
        }
        return properties;
    }

    static InternetAddress[] parseAddresses(Setting setting) {
        String text = setting.requiredText();
        try {
            InternetAddress[] addresses = InternetAddress.parse(text, true);
            if (addresses.length == 0 || text.chars().anyMatch(Character::isISOControl)) {
                throw new AddressException();
            }
            for (InternetAddress address : addresses) {
                address.validate();
                // Encodes a name that is not ASCII.
                address.setPersonal(address.getPersonal(), UTF_8);
            }
            return addresses;
        } catch (AddressException | UnsupportedEncodingException e) {
            throw setting.createError("must be mail addresses with commas between them, such as ana@example.org");
        }
    }

    private static Path saveToOutbox(MimeMessage message, Home home) throws IOException, MessagingException {
        Path outbox = Files.createDirectories(home.create().directory().resolve("outbox"));
        Path file = Files.createTempFile(outbox, LocalDate.now(ZoneOffset.UTC) + "-", ".eml");
        try (OutputStream out = Files.newOutputStream(file)) {
            message.writeTo(out);
        }
        return file;
    }

    private static Failure classifyError(MessagingException failure) {
        List<String> reasons = new ArrayList<>();
        boolean isPermanent = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String reason = String.valueOf(cause.getMessage()).strip();
            isPermanent |= cause instanceof SSLException
                    || PERMANENT_ERROR.matcher(reason).matches();
            if (reasons.stream().noneMatch(previous -> previous.contains(reason))) {
                reasons.add(reason);
            }
        }
        String message =
                "The mail was not sent (" + String.join(": ", reasons) + "). Check the mail section of dvdw.yaml.";
        return isPermanent ? Failure.usage(message) : Failure.failed(message, failure);
    }
}
