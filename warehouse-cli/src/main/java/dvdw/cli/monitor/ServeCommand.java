package dvdw.cli.monitor;

import dvdw.analytics.report.ReportRequest;
import dvdw.api.access.ReaderLogin;
import dvdw.api.report.ReportService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.console.Console;
import dvdw.console.ConsoleOptions;
import dvdw.console.view.CommandHints;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jooq.exception.DataAccessException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the read-only console until Ctrl-C, and print a read-only login for SQL clients.",
        footer = {"  dvdw serve", "  dvdw serve --port 8484 --allow-host reports.example.com"})
public final class ServeCommand extends WarehouseCommand {
    private static final int MAX_PORT = 65_535;
    private static final CommandHints HINTS = new CommandHints(
            "dvdw serve --allow-host NAME",
            "dvdw rejects --dismiss ID",
            "dvdw rejects --format csv",
            "dvdw rejects --all --format csv");

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on. Default: any free port.")
    private int port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: 127.0.0.1, which accepts only local connections.")
    private String bindAddress = "127.0.0.1";

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "An additional name to accept in the Host header, such as a proxy's.")
    private Set<String> allowedHosts = new HashSet<>();

    @Option(names = "--contacts", description = "Add customers' phone numbers and e-mail addresses to the report.")
    private boolean includesContacts;

    @Option(names = "--no-login", description = "Do not create or print a login for SQL clients.")
    private boolean skipsLogin;

    @Override
    public void run() {
        var options = new ConsoleOptions(resolveAddress(), allowedHosts, HINTS);
        var reportService = new ReportService(readSettings(), getErr()::println);
        ReportRequest reportDefaults = reportService.getDefaultRequest().includingContacts(includesContacts);
        configureHttpServer();
        try (Warehouse warehouse = openWarehouse()) {
            reportService.applySettings(warehouse);
            try (Console console = Console.start(warehouse, reportDefaults, options)) {
                getOut().println("Console:  " + console.getUrl());
                if (!skipsLogin) {
                    provisionReaderLogin(warehouse);
                }
                getOut().flush();
                if (!options.address().getAddress().isLoopbackAddress()) {
                    getErr().println("The console accepts remote connections, and its traffic is not encrypted.");
                }
                getErr().println("Anyone with the console's URL can see customers' details. Ctrl-C stops it.");
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                getErr().println("Stopped.");
            }
        }
    }

    /** The JDK's HTTP server reads these properties once per JVM, when the first server is created. */
    private static void configureHttpServer() {
        // With Nagle's algorithm, each response would wait for a delayed ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // In seconds. Without a timeout, an incomplete request would block a thread indefinitely.
        System.setProperty("sun.net.httpserver.maxReqTime", "10");
    }

    private InetSocketAddress resolveAddress() {
        if (port < 0 || port > MAX_PORT) {
            throw Failure.usage(
                    "--port must be from 1 to " + MAX_PORT + ", or 0 for any free port, but is " + port + ".");
        }
        var address = new InetSocketAddress(bindAddress, port);
        if (address.isUnresolved()) {
            throw Failure.usage("--bind " + bindAddress
                    + " cannot be resolved. Specify a local address such as 127.0.0.1, or 0.0.0.0 for all interfaces.");
        }
        return address;
    }

    /** The console does not need the login, so a permission error is only a warning. */
    private void provisionReaderLogin(Warehouse warehouse) {
        ReaderLogin login = ReaderLogin.readOrCreate(getHome(), warehouse);
        try {
            if (!login.grantAccess(warehouse)) {
                getErr().println("There is no read-only login yet, because this database user may not create roles."
                        + " Have an administrator run this statement, then restart `dvdw serve`:\n  "
                        + login.buildCreateRoleSql());
                return;
            }
        } catch (DataAccessException e) {
            getErr().println("There is no read-only login: " + Failure.describe(e)
                    + "\nStart `dvdw serve` once as the user who owns the warehouse.");
            return;
        }
        getOut().println();
        getOut().println("A read-only login to the schemas dw and analytics:");
        getOut().println("URL:      " + login.jdbcUrl());
        getOut().println("User:     " + login.user());
        getOut().println("Password: " + login.password());
        getOut().println("psql:     " + login.toPsqlUri());
    }
}
