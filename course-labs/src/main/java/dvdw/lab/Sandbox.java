package dvdw.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A database set up for one lab, and a login role of the same name with only the privileges that the lab grants. It is
 * a separate login because the student's SQL could undo a SET ROLE.
 */
public final class Sandbox {
    private static final SqlScript GRANTS =
            new SqlScript("grants.sql", ClasspathResources.readText(Sandbox.class, "grants.sql"));

    /** The last result set of a student's statements, and their duration. */
    public record ScriptResult(Optional<QueryResult> rows, Duration duration) {}

    private final LabServer server;
    private final Lab lab;
    private final String name;

    Sandbox(LabServer server, Lab lab, String name) {
        this.server = server;
        this.lab = lab;
        this.name = name;
    }

    /** Drops the database, and sets the lab up on a copy of {@code template}. */
    void reset(String template) {
        server.copyDatabase(template, name);
        server.execute("drop role if exists " + name);
        if (server.execute("select 1 from pg_roles where rolname = 'student'").isEmpty()) {
            server.execute("create role student");
        }
        server.execute("create role " + name + " login password '" + derivePassword() + "' in role student");
        // Role membership lets the owner terminate the login's sessions.
        server.execute("grant " + name + " to current_user");
        server.execute("grant connect on database " + name + " to " + name);
        server.execute("alter role " + name + " set search_path = lab, dw");
        try {
            runAsOwner(GRANTS, lab.setup());
        } catch (Failure e) {
            server.dropDatabase(name);
            throw e;
        }
    }

    /** The student's JDBC URL, with its password. It is valid while the {@link LabEnvironment} is open. */
    public String getUrl() {
        return server.getUrl(name).replaceFirst("\\?.*", "") + "?user=" + name + "&password=" + derivePassword();
    }

    /** Runs a student's statements without a timeout, and commits them. */
    public ScriptResult run(SqlScript script) {
        try {
            return runAsStudent(script);
        } catch (SqlScript.ScriptException cause) {
            throw Failure.failed(String.valueOf(cause.getMessage()));
        }
    }

    /** Runs the lab's next.sql, which prepares the second run of an answer. */
    public void runNextScript() {
        runAsOwner(lab.next().orElseThrow(() -> Failure.usage("The lab " + lab.name() + " has no second run.")));
    }

    /** The rows that a student's answer returns, or leaves in the lab's tables. */
    QueryResult runAnswer(SqlScript answer) throws SqlScript.ScriptException {
        Optional<QueryResult> returned = runWithTimeout(lab.timeLimit(), answer);
        if (lab.next().isPresent()) {
            runNextScript();
            returned = runWithTimeout(
                    lab.timeLimit(), new SqlScript("On its second run, " + answer.name(), answer.text()));
        }
        return requireRows(
                answer, lab.result().isPresent() ? runAsOwner(lab.result().get()) : returned);
    }

    /** Runs the model answer and the mistakes, and rolls each back, so that a student's answer cannot read them. */
    ExpectedResults computeExpectedResults() {
        return withOwnerConnection(owner -> {
            var expectedResults = new ExpectedResults(runAndRollBack(lab.answer(), owner));
            for (Lab.Mistake mistake : lab.mistakes()) {
                expectedResults.addMistake(mistake.hint(), runAndRollBack(mistake.answer(), owner));
            }
            return expectedResults;
        });
    }

    private QueryResult runAndRollBack(SqlScript answer, Connection owner)
            throws SqlScript.ScriptException, SQLException {
        Optional<QueryResult> returned = answer.run(owner);
        if (lab.next().isPresent()) {
            new SqlScript("The end of the first run", "discard temp").run(owner);
            lab.next().get().run(owner);
            returned = answer.run(owner);
        }
        QueryResult rows = requireRows(
                answer, lab.result().isPresent() ? lab.result().get().run(owner) : returned);
        owner.rollback();
        return rows;
    }

    private static QueryResult requireRows(SqlScript answer, Optional<QueryResult> rows)
            throws SqlScript.ScriptException {
        return rows.orElseThrow(
                () -> new SqlScript.ScriptException(answer.name() + " has no query. This lab requires a result set."));
    }

    /** The timeout is enforced from outside the session, whose SQL could reset statement_timeout or catch its error. */
    private Optional<QueryResult> runWithTimeout(Duration timeout, SqlScript script) throws SqlScript.ScriptException {
        var run = new FutureTask<>(() -> runAsStudent(script));
        new Thread(run, "answer").start();
        try {
            return run.get(timeout.toMillis(), TimeUnit.MILLISECONDS).rows();
        } catch (TimeoutException e) {
            server.execute("select pg_terminate_backend(pid) from pg_stat_activity where usename = '" + name + "'");
            throw new SqlScript.ScriptException(script.name() + " timed out after " + timeout.toMillis() / 1000.0
                    + " s. Does a join lack its condition?");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SqlScript.ScriptException cause
                    ? cause
                    : new SqlScript.ScriptException(script.name() + " could not be run: " + Failure.describe(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.failed("Grading was interrupted.", e);
        }
    }

    private ScriptResult runAsStudent(SqlScript script) throws SqlScript.ScriptException {
        try (Connection student = LabServer.connect(getUrl() + "&maxResultBuffer=16M")) {
            student.setAutoCommit(false);
            long startNanos = System.nanoTime();
            var run = new ScriptResult(script.run(student), Duration.ofNanos(System.nanoTime() - startNanos));
            student.commit();
            return run;
        } catch (SQLException e) {
            throw new SqlScript.ScriptException(script.name() + ": " + Failure.describe(e));
        }
    }

    private Optional<QueryResult> runAsOwner(SqlScript... scripts) {
        return withOwnerConnection(owner -> {
            Optional<QueryResult> rows = Optional.empty();
            for (SqlScript script : scripts) {
                rows = script.run(owner);
            }
            owner.commit();
            return rows;
        });
    }

    private interface OwnerAction<T> {
        T run(Connection owner) throws SqlScript.ScriptException, SQLException;
    }

    private <T> T withOwnerConnection(OwnerAction<T> work) {
        try (Connection owner = LabServer.connect(server.getUrl(name))) {
            owner.setAutoCommit(false);
            return work.run(owner);
        } catch (SqlScript.ScriptException cause) {
            throw Failure.usage("The lab " + lab.name() + " itself failed. " + cause.getMessage());
        } catch (SQLException e) {
            throw LabServer.createFailure(e);
        }
    }

    /** A hash of the owner's secret, so that every command derives the same password without storing it. */
    private String derivePassword() {
        String secret = server.getUrl(name).replaceFirst(".*\\?", "");
        return UUID.nameUUIDFromBytes((name + secret).getBytes(UTF_8)).toString();
    }
}
