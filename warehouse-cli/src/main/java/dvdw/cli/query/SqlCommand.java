package dvdw.cli.query;

import dvdw.api.query.QueryService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.warehouse.Warehouse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Run one read-only SQL statement on the warehouse.",
        footer = {
            "  dvdw sql 'select count(*) from dw.fact_rental'",
            "  dvdw sql 'select * from dw.dim_customer' --format csv > customers.csv"
        })
public final class SqlCommand extends WarehouseCommand {
    @Parameters(paramLabel = "STATEMENT", description = "A query. Timestamps are shown in the warehouse's time zone.")
    private String statement = "";

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        try (Warehouse warehouse = openWarehouse()) {
            new QueryService(readSettings(), getErr()::println)
                    .executeSql(warehouse, statement, rows -> format.printRows(getOut(), rows));
        }
    }
}
