import dvdw.job.JobRunner;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;

/** Loads the source in the second argument into the home in the first. */
public final class Outside {
    private Outside() {}

    public static void main(String[] arguments) {
        var home = new Home(Path.of(arguments[0]));
        try (Warehouse warehouse = Warehouse.in(home)) {
            JobRunner.of(warehouse, home).load(arguments[1]);
        }
    }
}
