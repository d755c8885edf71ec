package dvdw.cli.simulation;

import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.simulator.Simulator;
import dvdw.simulator.audit.Verdict;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Compare the warehouse with the simulation's ground truth. Exits 1 if they differ.",
        footer = {"  dvdw audit", "  dvdw audit chain/"})
public final class AuditCommand extends WarehouseCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "SOURCE",
            description = "The directory or JDBC URL that `simulate --out` wrote. Default: the home's five systems.")
    private @Nullable String location;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        Simulator simulator = SimulatedSources.createSimulator(location, getHome());
        LocalDate lastDay = simulator.requireCompleteManifest().getLastStep().getLastDate();
        Verdict result = auditWarehouse(simulator);
        format.printRows(
                getOut(),
                List.of("subject", "true_rows", "differences"),
                result.subjects().stream()
                        .map(subject -> List.of(subject.name(), subject.rows(), subject.differences()))
                        .toList());
        getOut().flush();
        if (!result.hasNoDifferences()) {
            result.examples().forEach(getErr()::println);
            throw Failure.failed("The warehouse differs from the simulation, which runs to " + lastDay
                    + ". If that has advanced since the last published load, run `dvdw load` and audit again.");
        }
        getErr().println("The warehouse matches the simulation, up to " + lastDay + ".");
    }

    private Verdict auditWarehouse(Simulator simulator) {
        try (Warehouse warehouse = openWarehouse();
                Connection connection = warehouse.getConnection()) {
            if (!warehouse.zone().normalized().equals(ZoneOffset.UTC)) {
                throw Failure.usage("The simulation's timestamps are in UTC, but this warehouse's timezone is "
                        + warehouse.zone() + ". Load it into a home that has no timezone setting.");
            }
            return simulator.audit(connection);
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be read: " + Failure.describe(e), e);
        }
    }
}
