package dvdw.cli.lab;

import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.Command;

@Command(
        name = "connect",
        description = "Keep a lab's sandbox open for psql or DBeaver, until Ctrl-C.",
        footer = "  dvdw lab connect grain")
final class LabConnectCommand extends SingleLabCommand {
    @Override
    void runOnLab(Lab lab, LabEnvironment environment) {
        String jdbcUrl = environment.openSandbox(lab).getUrl();
        getOut().println("JDBC: " + jdbcUrl);
        getOut().println("psql: psql '" + jdbcUrl.substring("jdbc:".length()) + "'");
        getOut().flush();
        getErr().println("The sandbox is open until you press Ctrl-C.");
        new Semaphore(0).acquireUninterruptibly();
    }
}
