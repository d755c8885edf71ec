package dvdw.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors that static validation must find. These tests open no warehouse. */
class JobFileTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {lod: inbox}                                        | lod is unknown. A step is one of
            {id: idle}                                          | does nothing
            {log: a, sql: select 1}                             | does log and sql
            {log: a, on_failure: nowhere}                       | names "nowhere", but must name next, end, fail or a later step
            {id: a, log: a}, {log: b, on_success: a}            | a later step
            {id: a, log: a}, {id: a, log: b}                    | must differ from every other step's
            {log: a, always: end, on_failure: fail}             | cannot be combined with
            {log: a, retries: many}                             | must be an integer
            {log: a, timeout: "${job}"}                         | cannot contain a variable
            {log: a, if: }                                      | if is missing
            {log: "${nobody}"}                                  | uses ${nobody}, which is not a parameter
            {mail: {subject: a, attach: [a, "${nobody}"]}}      | uses ${nobody}
            {log: "${day}"}                                     | uses ${day}
            {log: "${batch}"}, {load: inbox}                    | is not set on every path to this step
            {load: inbox, on_failure: next}, {log: "${batch}"}  | is not set on every path to this step
            {load: inbox, if: select true}, {log: "${batch}"}   | is not set on every path to this step
            {sql: "select '${job}'"}                            | a variable inside quotes
            {sql: "select ?"}                                   | has a bare ?
            {sql: "select 1; /* /* a */ */ COMMIT; select 2"}   | ends its transaction before its last statement
            {sql: "select 1; rollback and chain; select 2"}     | ends its transaction before its last statement
            {sql: {file: absent.sql}}                           | must name a UTF-8 file
            {export: {sql: "commit; drop table t", to: a.csv}}  | must be exactly one query
            {export: {sql: select 1, to: a.pdf}}                | ends in .csv, .xlsx or .json
            {load: {source: a, apend: true}}                    | apend is not a setting
            {webhook: "ftp://localhost/x"}                      | must be an http or https URL
            {log: a, for_each: {days: {from: May, to: June}}}   | must be a day
            {log: "${rows-read}"}                               | uses ${rows-read}, but a variable's name has only
            {log: "${ job }"}                                   | uses ${ job }
            {sql: {statement: select 1 as run, set: run}}       | sets run, which is built in
            {log: a, if: "${run} > 1"}                          | if must be a query
            {log: a, else: end}                                 | else needs an if
            {log: a, for_each: {files: "*/rental.csv"}}         | * and ? only in its last part
            {wait: "2024-0?/rental.csv"}                        | * and ? only in its last part
            {load: {from: 2024-03-01}}                          | needs both from and to
            {mail: {subject: a, to: nobody}}                    | must be mail addresses
            {webhook: "http://me:secret@localhost/x"}           | has a user or password, which would not be sent
            {webhook: {url: "http://localhost", json: &a [*a]}} | nested over 20 levels
            """)
    void invalidStepIsRejectedWithLineNumber(String steps, String expectedMessage) throws IOException {
        assertRejected("\nsteps: [" + steps + "]", Map.of(), "job.yaml, line 2: ", expectedMessage);
    }

    @Test
    void parametersMustBeDeclaredAndGiven() throws IOException {
        String job = "parameters: {directory: , kind: daily}\nsteps: [{log: a}]";

        assertRejected(job, Map.of(), "needs a value for the parameter directory");
        assertThatThrownBy(() -> Job.read(directory.resolve("job.yaml"), Map.of(), Map.of()))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.remedies())
                                .extracting(Remedy::parameter)
                                .containsExactly(Parameter.JOB_PARAMETER));
        assertRejected(job, Map.of("diretcory", "inbox"), "has no parameter diretcory; it takes directory, kind");
    }

    @Test
    void calledJobIsValidatedWithItsCaller() throws IOException {
        Files.writeString(directory.resolve("callee.yaml"), "parameters: {day: }\nsteps: [{log: a}]");
        Files.writeString(directory.resolve("recursive.yaml"), "steps: [{job: job.yaml}]");
        Files.writeString(directory.resolve("query.sql"), "select ${nobody}");

        assertRejected(
                "steps: [{job: callee.yaml}]", Map.of(), "calls callee, which needs a value for the parameter day");
        assertRejected("steps: [{job: recursive.yaml}]", Map.of(), "calls itself");
        assertRejected("steps: [{sql: {file: query.sql}}]", Map.of(), "uses ${nobody}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check: [fact_keys, zeros]            | There is no check "zeros"
            load: {source: inbox, accept: zeros} | There is no check "zeros"
            load: {append: true}                 | names no source, and dvdw.yaml lists none
            """)
    void validateChecksStepAgainstSettings(String step, String expectedMessage) throws IOException {
        Job job = Job.read(
                Files.writeString(directory.resolve("job.yaml"), "steps: [{" + step + "}]"), Map.of(), Map.of());

        assertThatThrownBy(() -> job.validate(SettingsFile.of(new Home(directory), Map.of())))
                .hasMessageContaining(expectedMessage);
    }

    private void assertRejected(String yaml, Map<String, String> parameters, String... expectedFragments)
            throws IOException {
        Path file = Files.writeString(directory.resolve("job.yaml"), yaml);
        assertThatThrownBy(() -> Job.read(file, parameters, Map.of()))
                .hasMessageContainingAll(expectedFragments)
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.USAGE));
    }
}
