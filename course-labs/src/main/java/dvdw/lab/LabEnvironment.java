package dvdw.lab;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import java.util.Locale;
import java.util.Optional;

/** Creates sandboxes and grades answers, in the home's labs directory, separately from any warehouse. */
public final class LabEnvironment implements AutoCloseable {
    private static final long DEFAULT_SEED = 1;
    private static final String GRADING_DATABASE = "grading";

    private final LabServer server;
    private final DataSetCache dataSets;

    public LabEnvironment(Home home) {
        server = new LabServer(home.create().directory().resolve("labs"));
        dataSets = new DataSetCache(server);
    }

    /** The seed with which {@code lab} was started, or else the seed last used in this home. */
    public long findSeed(Lab lab) {
        return server.execute("""
                        select description from pg_shdescription inner join pg_database on pg_database.oid = objoid
                        where starts_with(datname, 'lab_') order by datname = '%s' desc, objoid desc
                        """.formatted(getDatabaseName(lab))).stream()
                .findFirst()
                .map(Long::parseLong)
                .orElse(DEFAULT_SEED);
    }

    /** Creates a lab's sandbox, or resets it. */
    public Sandbox startLab(Lab lab, long seed) {
        requireValidSeed(seed);
        return server.runWithLock(() -> {
            var sandbox = new Sandbox(server, lab, getDatabaseName(lab));
            sandbox.reset(dataSets.ensureDataSet(seed));
            server.execute("comment on database " + getDatabaseName(lab) + " is '" + seed + "'");
            // Built now, while the JVM is warm, so that the first grading is as fast as later ones.
            dataSets.ensureDataSet(DataSetCache.SECOND_SEED);
            return sandbox;
        });
    }

    public Sandbox openSandbox(Lab lab) {
        return Optional.of(getDatabaseName(lab))
                .filter(server::hasDatabase)
                .map(database -> new Sandbox(server, lab, database))
                .orElseThrow(
                        () -> Failure.usage("Start the lab first, in this same home: dvdw lab start " + lab.name()));
    }

    /** Grades an answer on new copies of two data sets. The state of the student's sandbox has no effect. */
    public GradingResult grade(Lab lab, long seed, SqlScript answer) {
        requireValidSeed(seed);
        if (lab.answer().text().isBlank()) {
            throw Failure.usage("This copy of the lab " + lab.name() + " has no model answer, so only its author can"
                    + " grade it. Try your answer with `dvdw lab sql`.");
        }
        return server.runWithLock(() -> {
            GradingResult result = gradeOnDataSet(lab, seed, answer);
            return result instanceof GradingResult.Passed
                    ? gradeOnDataSet(lab, DataSetCache.SECOND_SEED, answer)
                    : result;
        });
    }

    private GradingResult gradeOnDataSet(Lab lab, long seed, SqlScript answer) {
        Sandbox sandbox = createGradingSandbox(lab, seed);
        ExpectedResults expectedResults = sandbox.computeExpectedResults();
        try {
            return expectedResults.grade(sandbox.runAnswer(answer), seed == DataSetCache.SECOND_SEED);
        } catch (SqlScript.ScriptException e) {
            return new GradingResult.InvalidAnswer(String.valueOf(e.getMessage()));
        }
    }

    Sandbox createGradingSandbox(Lab lab, long seed) {
        var sandbox = new Sandbox(server, lab, GRADING_DATABASE);
        sandbox.reset(dataSets.ensureDataSet(seed));
        return sandbox;
    }

    private static void requireValidSeed(long seed) {
        if (seed < 0) {
            throw Failure.usage("The seed " + seed + " is negative.")
                    .withRemedy("Use a seed of 0 or more", Parameter.SEED);
        }
    }

    /** The hash distinguishes lab names that are equal after sanitizing and truncation. */
    private static String getDatabaseName(Lab lab) {
        String sanitizedName = lab.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
        return "lab_" + sanitizedName.substring(0, Math.min(sanitizedName.length(), 40)) + "_"
                + Integer.toHexString(lab.name().hashCode());
    }

    @Override
    public void close() {
        server.close();
    }
}
