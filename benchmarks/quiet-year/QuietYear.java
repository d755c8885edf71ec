import dvdw.cli.Dvdw;
import dvdw.server.EmbeddedServer;
import dvdw.warehouse.Home;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** Loads a chain without injected faults from its five systems day by day, in one JVM. Any block or warning is a false positive. */
final class QuietYear {
    private static final int DAYS_OF_HISTORY = 56;
    private static final double MAX_WARNING_PERCENT = 2;
    private static final String COST_BY_MONTH = """
            select
                min(batch_id) - 1 as from_day,
                percentile_disc(0.5) within group (order by landed - started_at)::text as in_sources,
                percentile_disc(0.5) within group (order by finished_at - landed)::text as in_warehouse
            from etl.batch, lateral (
                select min(started_at) from etl.step_run as run where run.batch_id = batch.batch_id and step like 'stage %'
            ) as staging (landed)
            where batch_id > 1
            group by (batch_id - 2) / 30
            order by from_day""";

    public static void main(String[] arguments) {
        var home = new Home(Path.of(arguments[0]));
        int rentalsPerDay = Integer.parseInt(arguments[2]);
        int days = Integer.parseInt(arguments[3]);
        int warningDayCount;
        try (var server = EmbeddedServer.open(home.create().serverDirectory())) {
            runCommand(home, "simulate", "--seed", arguments[1], "--days", DAYS_OF_HISTORY, "--rentals", DAYS_OF_HISTORY * rentalsPerDay);
            runCommand(home, "load");
            for (int day = 0; day < days; day++) {
                runCommand(home, "simulate", "--advance", 1);
                runCommand(home, "load");
            }
            System.out.print(runCommand(home, "sql", COST_BY_MONTH));
            String warnings = " from etl.quality_result where outcome <> 'passed' and batch_id > 1";
            System.out.print(runCommand(home, "sql", "select batch_id - 1 as day, check_name, sample[1]" + warnings + " order by 1"));
            String count = runCommand(home, "sql", "select count(distinct batch_id)" + warnings, "--format", "csv");
            warningDayCount = Integer.parseInt(count.lines().toList().get(1));
        }
        double percent = 100.0 * warningDayCount / days;
        System.out.printf(Locale.ROOT, "%d days, none blocked, %d with a warning (%.1f%%)%n", days, warningDayCount, percent);
        System.exit(percent <= MAX_WARNING_PERCENT ? 0 : 1);
    }

    /** The output of a command that must succeed, so a blocked load ends the benchmark. */
    private static String runCommand(Home home, Object... command) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] arguments = Stream.concat(Stream.of(command), Stream.of("--home", home.directory()))
                .map(String::valueOf)
                .toArray(String[]::new);
        if (Dvdw.run(new PrintWriter(out, true), new PrintWriter(err, true), arguments) != 0) {
            throw new IllegalStateException(err.toString());
        }
        return out.toString();
    }
}
