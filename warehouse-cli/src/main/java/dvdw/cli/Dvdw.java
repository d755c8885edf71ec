package dvdw.cli;

import dvdw.cli.command.OptionSyntax;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.home.BackupCommand;
import dvdw.cli.home.InitCommand;
import dvdw.cli.home.RestoreCommand;
import dvdw.cli.job.RunCommand;
import dvdw.cli.lab.LabCommand;
import dvdw.cli.load.ExplainCommand;
import dvdw.cli.load.LoadCommand;
import dvdw.cli.load.RebuildCommand;
import dvdw.cli.logging.CommandLog;
import dvdw.cli.monitor.HistoryCommand;
import dvdw.cli.monitor.RejectsCommand;
import dvdw.cli.monitor.ServeCommand;
import dvdw.cli.monitor.StatusCommand;
import dvdw.cli.quality.CheckCommand;
import dvdw.cli.query.QueryCommand;
import dvdw.cli.query.ReportCommand;
import dvdw.cli.query.SqlCommand;
import dvdw.cli.simulation.AuditCommand;
import dvdw.cli.simulation.DemoCommand;
import dvdw.cli.simulation.SimulateCommand;
import dvdw.warehouse.Failure;
import dvdw.warehouse.UrlRedactor;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.logging.LogManager;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: results go to standard output, everything else to standard error, both in UTF-8. */
@Command(
        name = "dvdw",
        description = "A data warehouse for a DVD-rental business.",
        mixinStandardHelpOptions = true,
        versionProvider = Dvdw.VersionProvider.class,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  dvdw demo",
            "  dvdw load my-export/",
            "  dvdw query popularity --month 2016-07",
            "",
            "Exit codes: 0 done, 1 failed, 2 invalid usage or settings, 3 batch refused."
        })
public final class Dvdw {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            SimulateCommand.class,
            LoadCommand.class,
            RebuildCommand.class,
            RunCommand.class,
            StatusCommand.class,
            RejectsCommand.class,
            CheckCommand.class,
            AuditCommand.class,
            QueryCommand.class,
            SqlCommand.class,
            HistoryCommand.class,
            ReportCommand.class,
            ServeCommand.class,
            ExplainCommand.class,
            LabCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            AutoComplete.GenerateCompletion.class,
            CommandLine.HelpCommand.class);

    private Dvdw() {}

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        // The driver sends the default zone at login, also for the simulator and labs, and a server may not know it.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        // The PostgreSQL driver would otherwise log a malformed URL, including its password.
        LogManager.getLogManager().reset();
        // jOOQ otherwise builds and logs a banner and a tip when it first renders SQL.
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        var err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        System.exit(run(out, err, arguments));
    }

    /** Runs one command, and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        try (var log = new CommandLog()) {
            return createCommandLine(arguments)
                    .registerConverter(Path.class, new PathConverter())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((error, _) -> handleUsageError(error))
                    .setExecutionStrategy(log::executeWithLogging)
                    .setExecutionExceptionHandler(
                            (error, _, _) -> handleExecutionError(translateError(error), log, err))
                    .execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Building every subcommand's model takes about 100 ms, so only help and completion register them all. */
    private static CommandLine createCommandLine(String... arguments) {
        List<Class<?>> matchingCommands = COMMANDS.stream()
                .filter(command -> WarehouseCommand.class.isAssignableFrom(command)
                        && arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        var commandLine = new CommandLine(new Dvdw());
        (matchingCommands.isEmpty() ? COMMANDS : matchingCommands).forEach(commandLine::addSubcommand);
        return commandLine;
    }

    private static int handleUsageError(ParameterException error) {
        CommandLine command = error.getCommandLine();
        PrintWriter err = command.getErr();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(err);
        } else {
            err.println(UrlRedactor.redactCredentials(String.valueOf(error.getMessage())));
            UnmatchedArgumentException.printSuggestions(error, err);
            err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        }
        return Failure.Kind.USAGE.exitCode();
    }

    /** A path can also come from a source's location or from the settings. */
    private static Exception translateError(Exception error) {
        return error instanceof InvalidPathException e
                ? Failure.usage(UrlRedactor.redactCredentials(PathConverter.describeInvalidPath(e)))
                : error;
    }

    private static int handleExecutionError(Exception error, CommandLog log, PrintWriter err) {
        String message = error instanceof Failure failure
                ? failure.formatMessage(OptionSyntax::formatOption)
                : Failure.describe(error);
        err.println(message);
        boolean isExpected = error instanceof Failure;
        log.logError(message, error, isExpected)
                .filter(_ -> !isExpected)
                .ifPresent(logDirectory -> err.println("The stack trace is in " + logDirectory));
        if (Boolean.getBoolean("dvdw.trace")) {
            error.printStackTrace(err);
        }
        return (error instanceof Failure failure ? failure.kind() : Failure.Kind.FAILED).exitCode();
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"dvdw " + Dvdw.class.getPackage().getImplementationVersion()};
        }
    }
}
