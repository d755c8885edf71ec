package dvdw.cli;

import dvdw.server.EmbeddedServer;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Runs common commands during the build, which lists the classes they load for the launcher's CDS archive. */
final class CdsTrainingRun {
    private static final List<String> COMMANDS = List.of(
            "simulate --rentals 200 --days 35",
            "load",
            "simulate --advance 1",
            "load",
            "status",
            "query popularity",
            "sql values(1) --format csv",
            "report");

    private CdsTrainingRun() {}

    public static void main(String[] arguments) throws IOException {
        Path home = Files.createTempDirectory("dvdw-cds-training");
        try {
            try (var server = EmbeddedServer.open(new Home(home).create().serverDirectory())) {
                // Without an explicit --db, DVDW_DB could point these loads at a real warehouse.
                List<String> warehouseOptions =
                        List.of("--home", home.toString(), "--db", server.ensureDatabase("dvdw"));
                COMMANDS.forEach(command -> runCommand(command, warehouseOptions));
            }
        } finally {
            PathUtils.deleteDirectory(home);
        }
    }

    private static void runCommand(String command, List<String> warehouseOptions) {
        var output = new StringWriter();
        String[] arguments = Stream.concat(Stream.of(command.split(" ")), warehouseOptions.stream())
                .toArray(String[]::new);
        if (Dvdw.run(new PrintWriter(output), new PrintWriter(output), arguments) != 0) {
            throw new IllegalStateException("dvdw " + command + " failed:\n" + output);
        }
    }
}
