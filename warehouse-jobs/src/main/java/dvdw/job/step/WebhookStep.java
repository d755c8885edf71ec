package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Posts JSON to a URL. The URL often contains a secret, so messages include only its host. */
final class WebhookStep implements Step {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Set<Integer> RETRIABLE_STATUS_CODES = Set.of(408, 425, 429);

    private final Supplier<URI> targetUrl;
    private final Map<String, Setting> headers;
    private final Optional<Setting> body;

    WebhookStep(Setting definition) {
        targetUrl = Values.required(
                StepOptions.of(definition, "url", "headers", "json").getPrimary(), WebhookStep::parseUrl);
        headers = definition.isSection() ? definition.get("headers").entries() : Map.of();
        body = Optional.of(definition)
                .filter(Setting::isSection)
                .map(section -> section.get("json"))
                .filter(Setting::isPresent);
    }

    private static Optional<URI> parseUrl(Setting url) {
        Optional<URI> targetUrl = url.as(
                "an http or https URL",
                text -> HttpRequest.newBuilder(URI.create(text)).build().uri());
        if (targetUrl.map(URI::getRawUserInfo).isPresent()) {
            throw url.createError(
                    "has a user or password, which would not be sent. Give an Authorization under headers");
        }
        return targetUrl;
    }

    @Override
    public Outcome run(StepContext context) throws InterruptedException {
        URI url = targetUrl.get();
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(buildBody(context)));
        headers.forEach(
                (name, value) -> value.as("a header's value on one line", text -> request.setHeader(name, text)));
        int status = send(request.build());
        if (status / 100 == 2) {
            return Outcome.DONE;
        }
        String message = "The webhook at " + url.getHost() + " responded with status " + status + ".";
        throw status >= 500 || RETRIABLE_STATUS_CODES.contains(status)
                ? Failure.failed(message)
                : Failure.usage(message + " Check its url, headers and json.");
    }

    private static int send(HttpRequest request) throws InterruptedException {
        try (HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .build()) {
            // The response body is not read, so that an unbounded one cannot block the job.
            HttpResponse<InputStream> response = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode();
        } catch (IOException e) {
            throw Failure.failed("The webhook at " + request.uri().getHost() + " could not be reached ("
                    + e.getClass().getSimpleName() + ").");
        }
    }

    private String buildBody(StepContext context) {
        var text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            if (body.isPresent()) {
                writeJson(body.get(), json);
            } else {
                json.writeStartObject();
                List.of("job", "run", "failed_step", "error")
                        .forEach(name -> json.writeStringProperty(name, context.variable(name)));
                json.writeEndObject();
            }
        }
        return text.toString();
    }

    private static void writeJson(Setting value, JsonGenerator json) {
        if (value.isSection()) {
            json.writeStartObject();
            value.entries().forEach((name, entry) -> writeJson(entry, json.writeName(name)));
            json.writeEndObject();
        } else if (!value.isPresent()) {
            json.writeNull();
        } else if (Values.isList(value)) {
            json.writeStartArray();
            value.items().forEach(item -> writeJson(item, json));
            json.writeEndArray();
        } else {
            json.writeString(value.requiredText());
        }
    }
}
