package dvdw.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dvdw.analytics.report.ReportRequest;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A running console. It uses only read-only transactions.
 *
 * <p>The JDK's HTTP server takes its socket options and request timeout from the JVM-wide {@code sun.net.httpserver.*}
 * system properties, so setting those is left to the application.
 */
public final class Console implements AutoCloseable {
    private static final int THREAD_COUNT = 8;

    private final HttpServer server;
    private final AccessFilter accessFilter;
    private final ReportCache reportCache;
    private final Router router;
    private final ExecutorService requestExecutor = Executors.newFixedThreadPool(THREAD_COUNT);

    private Console(Warehouse warehouse, ReportRequest reportDefaults, ConsoleOptions options) {
        this.server = bindServer(options.address());
        this.accessFilter = new AccessFilter(options);
        this.reportCache = new ReportCache(warehouse, reportDefaults);
        this.router = new Router(warehouse, reportCache, options.hints());
    }

    /**
     * Starts the server and the prefetching of reports.
     *
     * @param reportDefaults supplies the language, currency and contacts setting of every report
     */
    public static Console start(Warehouse warehouse, ReportRequest reportDefaults, ConsoleOptions options) {
        var console = new Console(warehouse, reportDefaults, options);
        console.server.setExecutor(console.requestExecutor);
        console.server.createContext("/", console::handleRequest);
        console.server.start();
        console.reportCache.startPrefetching();
        return console;
    }

    private static HttpServer bindServer(InetSocketAddress address) {
        try {
            return HttpServer.create(address, 0);
        } catch (IOException e) {
            throw Failure.failed(
                            "The console could not listen on " + address.getHostString() + ", port " + address.getPort()
                                    + " (" + e.getMessage() + ").",
                            e)
                    .withRemedy("If the port is in use, choose another", Parameter.PORT)
                    .withRemedy("If the address is not local, choose another", Parameter.BIND_ADDRESS);
        }
    }

    private void handleRequest(HttpExchange exchange) throws IOException {
        try (exchange) {
            accessFilter
                    .findDenial(exchange)
                    .orElseGet(
                            () -> router.createResponse(accessFilter.getPagePath(exchange), exchange.getRequestURI()))
                    .writeTo(exchange);
        }
    }

    /** The URL of the start page. It contains the access token: never log it. */
    public URI getUrl() {
        InetAddress boundAddress = server.getAddress().getAddress();
        InetAddress host = boundAddress.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : boundAddress;
        String literal = host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
        return URI.create("http://" + literal + ":" + server.getAddress().getPort() + accessFilter.getRootPath());
    }

    @Override
    public void close() {
        server.stop(0);
        requestExecutor.shutdownNow();
        reportCache.close();
    }
}
