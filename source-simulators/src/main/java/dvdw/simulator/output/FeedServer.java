package dvdw.simulator.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.simulator.story.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The customer system's REST change feed, on loopback. A cursor is a step index and a byte offset in its file. */
final class FeedServer implements AutoCloseable {
    private static final byte[] LOOPBACK = {127, 0, 0, 1};
    private static final int PAGE_SIZE = 2000;
    private static final Pattern CURSOR_PARAMETER = Pattern.compile("after=(\\d{1,6})-(\\d{1,15})");

    private final Path directory;
    private final Supplier<SimulationManifest> manifestSupplier;
    private final HttpServer server;
    private final String token = UUID.randomUUID().toString();
    private final Set<String> rejectedUris = new HashSet<>();

    /** The manifest is read on each request, so that a running feed serves the rows that an advance adds. */
    FeedServer(Path directory, Supplier<SimulationManifest> manifestSupplier) throws IOException {
        this.directory = directory;
        this.manifestSupplier = manifestSupplier;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), 0), 0);
        server.createContext("/", this::handleRequest);
        server.start();
    }

    String getUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    String getToken() {
        return token;
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        try (exchange) {
            String authorization = Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
            Optional<SakilaTable> table = FeedStepWriter.TABLES.stream()
                    .filter(candidate -> exchange.getRequestURI().getPath().equals("/" + candidate))
                    .findFirst();
            Matcher cursorMatcher = CURSOR_PARAMETER.matcher(
                    Objects.toString(exchange.getRequestURI().getQuery(), "after=0-0"));
            SimulationManifest currentManifest = manifestSupplier.get();
            if (!MessageDigest.isEqual(authorization.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))) {
                sendError(exchange, 401, "Send the header Authorization: Bearer TOKEN.");
            } else if (table.isEmpty()) {
                sendError(exchange, 404, "The tables are " + FeedStepWriter.TABLES + ".");
            } else if (!cursorMatcher.matches()
                    || Integer.parseInt(cursorMatcher.group(1))
                            >= currentManifest.steps().size()) {
                sendError(exchange, 400, "The only parameter is after, with a cursor that this feed returned.");
            } else if (!currentManifest.isWritten() || shouldRejectOnce(currentManifest, exchange)) {
                boolean isThrottled = table.get() == SakilaTable.COUNTRY;
                exchange.getResponseHeaders()
                        .set("Retry-After", isThrottled || !currentManifest.isWritten() ? "1" : "0");
                sendError(exchange, isThrottled ? 429 : 503, "Try again shortly.");
            } else {
                sendJson(
                        exchange,
                        200,
                        buildPage(
                                table.get(),
                                currentManifest.steps(),
                                Integer.parseInt(cursorMatcher.group(1)),
                                Long.parseLong(cursorMatcher.group(2))));
            }
        }
    }

    private boolean shouldRejectOnce(SimulationManifest currentManifest, HttpExchange exchange) {
        return currentManifest.getLastStep().hasFault(Fault.FLAKY_API)
                && rejectedUris.add(exchange.getRequestURI().toString());
    }

    private String buildPage(SakilaTable table, List<SimulationStep> steps, int firstStep, long firstOffset)
            throws IOException {
        List<String> rows = new ArrayList<>();
        int stepIndex = firstStep;
        long offset = readLines(FeedStepWriter.getFile(directory, table, steps.get(stepIndex)), firstOffset, rows);
        while (rows.size() < PAGE_SIZE && stepIndex + 1 < steps.size()) {
            offset = readLines(FeedStepWriter.getFile(directory, table, steps.get(++stepIndex)), 0, rows);
        }
        String cursor = stepIndex + "-" + offset;
        String next = rows.size() < PAGE_SIZE ? "null" : "\"" + getUrl() + "/" + table + "?after=" + cursor + "\"";
        return "{\"data\":[" + String.join(",", rows) + "],\"next\":" + next + ",\"cursor\":\"" + cursor + "\"}";
    }

    /** Appends lines to {@code rows} until the page is full, and returns the byte offset reached. */
    private static long readLines(Path file, long startOffset, List<String> rows) throws IOException {
        if (!Files.exists(file)) {
            return startOffset;
        }
        long offset = startOffset;
        try (FileChannel channel = FileChannel.open(file);
                var lines = new BufferedReader(Channels.newReader(channel.position(startOffset), UTF_8))) {
            for (String line = lines.readLine(); line != null && rows.size() < PAGE_SIZE; line = lines.readLine()) {
                rows.add(line);
                offset += line.getBytes(UTF_8).length + 1;
            }
        }
        return offset;
    }

    private static void sendError(HttpExchange exchange, int status, String reason) throws IOException {
        sendJson(exchange, status, "{\"error\":\"" + reason + "\"}");
    }

    private static void sendJson(HttpExchange exchange, int status, String json) throws IOException {
        byte[] body = json.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
