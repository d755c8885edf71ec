package dvdw.cli.monitor;

import dvdw.api.history.HistoryService;
import dvdw.api.history.MemberType;
import dvdw.api.history.MemberVersion;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.warehouse.Warehouse;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "Show the versions of one customer, staff member or copy, and what changed in each.",
        footer = {"  dvdw history customer 42", "  dvdw history copy DVD000059 --format json"})
public final class HistoryCommand extends WarehouseCommand {
    @Parameters(index = "0", paramLabel = "customer|staff|copy", description = "The dimension.")
    private MemberType memberType = MemberType.CUSTOMER;

    @Parameters(index = "1", paramLabel = "ID", description = "The member's natural key: its id or code in the source.")
    private String keyText = "";

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        try (Warehouse warehouse = openWarehouse()) {
            List<MemberVersion> versions = new HistoryService(warehouse).listVersions(memberType, keyText);
            OutputColumn.printRows(format, getOut(), listColumns(warehouse.zone()), versions.stream());
        }
    }

    private List<OutputColumn<MemberVersion>> listColumns(ZoneId zone) {
        List<OutputColumn<MemberVersion>> columns = new ArrayList<>();
        columns.add(new OutputColumn<>("version", MemberVersion::number));
        // The first effective date and the last expiry date are sentinels at midnight UTC.
        columns.add(new OutputColumn<>(
                "effective_date",
                version -> formatTimestamp(version.effectiveAt(), version.isFirst() ? ZoneOffset.UTC : zone)));
        columns.add(new OutputColumn<>(
                "expiry_date",
                version -> formatTimestamp(version.expiresAt(), version.isCurrent() ? ZoneOffset.UTC : zone)));
        columns.add(new OutputColumn<>("is_current", MemberVersion::isCurrent));
        // A column per attribute would make a table too wide for a terminal.
        if (!format.isTable()) {
            for (String name : memberType.listAttributeNames()) {
                columns.add(
                        new OutputColumn<>(name, version -> version.attributes().get(name)));
            }
        }
        columns.add(new OutputColumn<>("changes", HistoryCommand::formatChanges));
        return columns;
    }

    private static String formatChanges(MemberVersion version) {
        return version.changes().stream()
                .map(change -> change.column() + ": "
                        + (version.isFirst() ? "" : Objects.toString(change.oldValue(), "(none)") + " -> ")
                        + Objects.toString(change.newValue(), "(none)"))
                .collect(Collectors.joining("; "));
    }

    private static String formatTimestamp(Instant timestamp, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME
                .format(timestamp.atZone(zone))
                .replace('T', ' ')
                .replace("Z", "+00");
    }
}
