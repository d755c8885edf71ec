package dvdw.job;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ControlFlowTest {
    private final JobFixture fixture = new JobFixture();

    @AfterEach
    void closeFixture() {
        fixture.close();
    }

    @Test
    void jobSucceedsIfFailureIsHandled() {
        JobResult result = fixture.runExpectingSuccess("""
                steps:
                  - {id: divide, sql: select 1 / 0, on_failure: explain}
                  - {id: never, log: unreached}
                  - {id: explain, log: "${failed_step}: ${error}"}
                """);

        assertThat(fixture.fetchAttempts()).containsExactly("divide failed", "explain");
        assertThat(result.variables().get("error")).contains("division by zero");
    }

    @Test
    void alwaysHopRunsCleanupAndJobStillFails() {
        Failure failure = fixture.runExpectingFailure("""
                steps:
                  - {id: divide, sql: select 1 / 0, always: cleanup}
                  - {id: never, log: unreached}
                  - {id: cleanup, log: cleaned}
                """);

        assertThat(fixture.fetchAttempts()).containsExactly("divide failed", "cleanup");
        assertThat(failure).hasMessageContainingAll("Step divide", "division by zero");
        assertThat(fixture.warehouseFixture.fetchRows("select status from etl.job_run_status"))
                .containsExactly("failed");
    }

    @Test
    void conditionReadsVariablesSetBySqlStep() {
        fixture.runExpectingSuccess("""
                steps:
                  - {id: load, load: export}
                  - {id: count, sql: {statement: "select count(*) as rentals from dw.fact_rental", set: rentals}}
                  - {id: busy, if: "select ${rentals} > 100", log: busy, on_success: fail}
                  - {id: idle, if: "select ${rentals} = 0", log: idle, else: usual}
                  - {id: never, log: unreached}
                  - {id: usual, if: "select ${rentals} = 2", log: "${rentals} rentals in ${rows_loaded} rows"}
                """);

        assertThat(fixture.fetchAttempts()).containsExactly("load", "count", "busy skipped", "idle skipped", "usual");
        assertThat(fixture.progressLines).contains("job/usual: 2 rentals in 3 rows");
    }

    @Test
    void scriptMayUseBeginCommitAndSavepoints() {
        fixture.runExpectingSuccess("""
                steps:
                  - sql: |
                      begin; create table public.committed_row as select 1 as id;
                      savepoint trial; delete from public.committed_row; rollback to savepoint trial;
                      commit; -- done
                """);

        assertThat(fixture.warehouseFixture.fetchRows("select id from public.committed_row"))
                .containsExactly("1");
    }

    @Test
    void variableNameMayContainUppercase() {
        JobResult result =
                fixture.runExpectingSuccess("steps: [{sql: {statement: select 7 as stillOut, set: stillOut}}]");

        assertThat(result.variables()).containsEntry("stillOut", "7");
    }

    @Test
    void forEachCallsJobForEachDayThatMeetsCondition() {
        fixture.executeSql("create table public.visit (day date)");
        fixture.writeFile("parts/visit.yaml", "parameters: {when: }\nsteps: [{id: note, sql: {file: visit.sql}}]");
        fixture.writeFile("parts/visit.sql", "insert into public.visit values (${when})");

        fixture.runExpectingSuccess("""
                steps:
                  - id: weekdays
                    for_each: {days: {from: 2024-02-28, to: 2024-03-04}}
                    if: select extract(isodow from ${day}::date) < 6
                    job: {file: parts/visit.yaml, parameters: {when: "${day}"}}
                """);

        assertThat(fixture.warehouseFixture.fetchRows("select day from public.visit"))
                .containsExactly("2024-02-28", "2024-02-29", "2024-03-01", "2024-03-04");
        assertThat(fixture.warehouseFixture.fetchRows("select count(*) from etl.job_run where called_by = 1"))
                .containsExactly("4");
    }

    @Test
    void forEachAboveMaxItemsRunsNoItem() {
        String job =
                "steps: [{id: each, for_each: {files: export/*.csv, max: %d}, load: {source: '${file}', append: true}}]";

        assertThat(fixture.runExpectingFailure(job.formatted(1))).hasMessageContaining("has more than 1 items");
        assertThat(fixture.warehouseFixture.fetchRows("select count(*) from etl.batch"))
                .containsExactly("0");

        fixture.runExpectingSuccess(job.formatted(2));
        assertThat(fixture.warehouseFixture.fetchRows(
                        "select rows_out from etl.step_run where item is not null order by item"))
                .containsExactly("1", "2");
    }

    @Test
    void forEachSkipsWithoutMatchesAndFailsOnMissingDirectory() {
        Failure failure = fixture.runExpectingFailure("""
                steps:
                  - {id: none, for_each: {files: export/*.xml}, log: unreached}
                  - {id: typo, for_each: {files: exprot/*.csv}, log: unreached}
                """);

        assertThat(fixture.fetchAttempts()).containsExactly("none skipped", "typo failed");
        assertThat(failure).hasMessageContaining("exprot, which is not a directory");
    }

    @Test
    void retryAfterPartialLoadCreatesNoDuplicates() {
        // A sequence is not rolled back, so this fails only the first attempt, after its rentals were written.
        fixture.executeSql("""
                create sequence public.attempt_number;
                create function public.fail_once() returns trigger language plpgsql as $$
                begin
                    if nextval('public.attempt_number') = 1 then perform pg_terminate_backend(pg_backend_pid()); end if;
                    return null;
                end $$;
                create trigger fail_once after insert on dw.fact_payment execute function public.fail_once()""");

        fixture.runExpectingSuccess("steps: [{id: load, load: export, retries: 2, retry_delay: 10ms}]");

        assertThat(fixture.warehouseFixture.fetchRows("""
                select attempt, status::text from etl.step_run inner join etl.batch using (batch_id)
                where job_run_id is not null order by attempt""")).containsExactly("1 | failed", "2 | published");
        assertThat(fixture.warehouseFixture.fetchRows("""
                select (select count(*) from staging.rental), (select count(*) from dw.fact_rental),
                    (select count(*) from staging.payment), (select sum(amount) from dw.fact_payment)""")).containsExactly("2 | 2 | 1 | 4.99");
    }

    @Test
    void onlyTransientErrorsAreRetriedWithExponentialBackoff() {
        fixture.writeFile(
                "bad/rental.csv",
                "rental_id,rental_date,inventory_id,customer_id,staff_id,return_date\n1,someday,1,1,1,\n");

        fixture.runExpectingFailure("""
                steps:
                  - {id: typo, sql: selct 1, retries: 2, always: next}
                  - {id: absent, load: nowhere, retries: 2, always: next}
                  - {id: refused, load: bad, retries: 2, always: next}
                  - id: deadlock
                    sql: do $$ begin raise deadlock_detected; end $$
                    retries: 2
                    retry_delay: 100ms
                """);

        assertThat(fixture.fetchAttempts())
                .containsExactly(
                        "typo failed",
                        "absent failed",
                        "refused failed",
                        "deadlock failed",
                        "deadlock failed",
                        "deadlock failed");
        assertThat(fixture.progressLines)
                .contains("job/deadlock: retrying in 0.1 s", "job/deadlock: retrying in 0.2 s");
    }

    @Test
    void retryDelayMayBeZeroAndEndsAtTheCallersTimeout() {
        fixture.writeFile("retrying.yaml", """
                steps:
                  - {id: zero, sql: do $$ begin raise deadlock_detected; end $$, retries: 1, retry_delay: 0s, always: next}
                  - {id: hour, sql: do $$ begin raise deadlock_detected; end $$, retries: 1, retry_delay: 1h, always: next}
                  - {id: never, sql: select 1}
                """);

        Failure failure = fixture.runExpectingFailure("steps: [{id: call, job: retrying.yaml, timeout: 3s}]");

        assertThat(failure).hasMessage("Step call: Cancelled after its timeout of 3.0 s.");
        assertThat(fixture.fetchAttempts()).containsExactly("zero failed", "zero failed", "hour failed", "call failed");
    }

    @Test
    void timeoutCancelsStatementInCalledJob() {
        fixture.executeSql("create table public.marker (n int)");
        fixture.writeFile("slow.yaml", """
                steps:
                  - {id: sleep, sql: "insert into public.marker values (1); select pg_sleep(600)", on_failure: next}
                  - {id: never, sql: insert into public.marker values (2)}
                """);

        Failure failure = fixture.runExpectingFailure("steps: [{id: call, job: slow.yaml, timeout: 1s}]");

        assertThat(failure).hasMessage("Step call: Cancelled after its timeout of 1.0 s.");
        assertThat(fixture.fetchAttempts()).containsExactly("sleep failed", "call failed");
        assertThat(fixture.warehouseFixture.fetchRows("select * from public.marker"))
                .isEmpty();
    }

    @Test
    void timedOutLoadPublishesNothing() throws SQLException {
        try (Connection blockingConnection =
                fixture.warehouseFixture.warehouse().getConnection()) {
            blockingConnection.setAutoCommit(false);
            Warehouse.dslContext(blockingConnection).execute("lock table dw.dim_customer in exclusive mode");

            assertThat(fixture.runExpectingFailure("steps: [{load: export, timeout: 3s}]"))
                    .hasMessageContaining("after its timeout");
        }

        assertThat(fixture.warehouseFixture.fetchRows("select count(*) from etl.batch where status = 'published'"))
                .containsExactly("0");
        fixture.runExpectingSuccess("steps: [{load: export, timeout: 1m}]");
        assertThat(fixture.warehouseFixture.fetchRows("select count(*) from staging.rental"))
                .containsExactly("2");
    }

    @Test
    void runStatusIsRunningOnlyWhileItsLockIsHeld() {
        fixture.executeSql("insert into etl.job_run (job, file, started_at) values ('killed', 'killed.yaml', now())");

        JobResult result = fixture.runExpectingSuccess("""
                steps:
                  - sql: {statement: "select string_agg(status, ' ' order by job_run_id) as seen from etl.job_run_status", set: seen}
                """);

        assertThat(result.variables()).containsEntry("seen", "interrupted running");
    }

    @Test
    @Timeout(25)
    void alertStepRunsPromptlyAfterWarehouseIsLost() throws SQLException {
        String database =
                fixture.warehouseFixture.fetchRows("select current_database()").getFirst();
        try (Connection admin = DriverManager.getConnection(TestPostgres.createDatabase())) {
            fixture.progressListener = line ->
                    Warehouse.dslContext(admin).execute("drop database if exists " + database + " with (force)");

            fixture.runExpectingFailure("""
                    steps:
                      - {id: start, log: Hello}
                      - {id: work, sql: select 1, on_failure: next}
                      - {id: alert, log: "${failed_step} failed", on_success: fail}
                    """);
        }

        assertThat(fixture.progressLines).contains("job/alert: work failed");
    }

    @Test
    void environmentSecretIsRedactedInOutputAndRecords() {
        fixture.environment.put("TOKEN", "hunter2-secret");
        fixture.writeFile(
                "inner.yaml", "parameters: {key: }\nsteps: [{log: 'using ${key}'}, {sql: 'select ${key}::int'}]");

        Failure failure =
                fixture.runExpectingFailure("steps: [{job: {file: inner.yaml, parameters: {key: '${TOKEN}'}}}]");

        List<String> recorded = fixture.warehouseFixture.fetchRows(
                "select error from etl.step_run union all select error from etl.job_run");
        assertThat(fixture.progressLines + " " + recorded + " " + failure)
                .contains("using ${TOKEN}")
                .doesNotContain("hunter2");
    }
}
