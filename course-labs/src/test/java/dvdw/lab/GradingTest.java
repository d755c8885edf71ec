package dvdw.lab;

import static dvdw.lab.LabEnvironmentExtension.COURSE;
import static dvdw.lab.LabEnvironmentExtension.ENVIRONMENT;
import static dvdw.lab.LabEnvironmentExtension.SEED;
import static dvdw.lab.LabEnvironmentExtension.grade;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Grading, on a custom lab of the kind that an instructor writes. */
@ExtendWith(LabEnvironmentExtension.class)
class GradingTest {
    private static final String MODEL_ANSWER =
            "select count(*) as payments, sum(revenue) as revenue from dw.fact_payment";

    @TempDir
    private Path directory;

    private Lab lab;

    @BeforeEach
    void writeLab() throws IOException {
        writeFile("course/1-takings/README.md", "# Takings");
        writeFile("course/1-takings/setup.sql", "grant select on dw.fact_payment to student");
        writeFile("course/1-takings/answer.sql", MODEL_ANSWER);
        writeFile("course/1-takings/lab.yaml", "time_limit: 2s");
        lab = Course.readDirectory(directory.resolve("course")).getLab("takings");
    }

    @Test
    void numericFormatAndColumnOrderAreIgnored() {
        assertThat(grade(lab, """
                        create temporary table paid as select revenue from fact_payment;
                        select round(sum(revenue), 5) as revenue, count(*)::float as payments from paid; -- done
                        """)).isEqualTo(new GradingResult.Passed());
    }

    @Test
    void hardCodedConstantFailsOnTheSecondDataSet() {
        List<Object> actualRow =
                queryRows(ENVIRONMENT.startLab(lab, SEED), MODEL_ANSWER).getFirst();

        assertThat(grade(lab, "select " + actualRow.get(0) + ", " + actualRow.get(1)))
                .isInstanceOfSatisfying(GradingResult.WrongResult.class, wrong -> {
                    assertThat(wrong.formatSummary())
                            .startsWith("Correct on your data, but wrong on a second data set");
                    assertThat(wrong.extra().values()).hasToString("[" + actualRow + "]");
                    assertThat(wrong.missing().values()).hasSize(1);
                });
    }

    @Test
    void duplicateRowIsAnExtraRow() {
        assertThat(grade(lab, MODEL_ANSWER + " union all " + MODEL_ANSWER).formatSummary())
                .isEqualTo("Wrong: 0 missing and 1 extra rows.");
    }

    @Test
    void singleWrongColumnIsNamed() {
        assertThat(grade(lab, MODEL_ANSWER.replace("sum(revenue)", "sum(revenue) + 1"))
                        .formatSummary())
                .isEqualTo("Wrong: 1 missing and 1 extra rows. They differ only in revenue.");
    }

    @Test
    void invalidAnswerIsReportedWithItsReason() {
        assertThat(grade(lab, "select 1;\n\nselect\n  revenu from dw.fact_payment")
                        .formatSummary())
                .startsWith("answer.sql, line 4: column \"revenu\" does not exist");
        assertThat(grade(lab, "select 1 as one").formatSummary()).contains("(one)", "(payments, revenue)");
        assertThat(grade(lab, "-- to do").formatSummary()).contains("has no query");
        assertThat(grade(lab, "select 1, 2 from dw.fact_payment, generate_series(1, 100)")
                        .formatSummary())
                .contains("over 50000 rows");
    }

    @Test
    void answerCannotDisableItsTimeout() {
        assertThat(grade(lab, "set statement_timeout = 0; select pg_sleep(600)").formatSummary())
                .contains("timed out after 2.0 s");
    }

    @Test
    void studentHasOnlyTheGrantedPrivileges() {
        Sandbox sandbox = ENVIRONMENT.startLab(lab, SEED);

        for (String forbiddenSql : List.of(
                "delete from dw.fact_payment",
                "select * from dw.dim_customer",
                "select * from backstage.fact_rental",
                "select * from analytics.lifecycle()",
                "create table lab.notes (line text)",
                "reset role; set role dvdw")) {
            assertThatThrownBy(() -> sandbox.run(new SqlScript("SQL", forbiddenSql)))
                    .as(forbiddenSql)
                    .hasMessageContaining("permission denied");
        }
    }

    @Test
    void sandboxPersistsWritesUntilItIsRestarted() {
        Lab rerun = COURSE.getLab("rerun");
        String dayCountQuery = "select count(*) from lab.daily_revenue";

        ENVIRONMENT.startLab(rerun, SEED).run(new SqlScript("SQL", "delete from lab.daily_revenue"));
        assertThat(queryRows(ENVIRONMENT.openSandbox(rerun), dayCountQuery)).containsExactly(List.of(0L));
        assertThat(ENVIRONMENT.findSeed(rerun)).isEqualTo(SEED);

        assertThat(queryRows(ENVIRONMENT.startLab(rerun, SEED), dayCountQuery)).containsExactly(List.of(27L));
    }

    @Test
    void everySubmittedFileGetsAGrade() throws IOException {
        writeFile("class/ada/takings.sql", "\uFEFF" + MODEL_ANSWER.replace(" from", "\r\nfrom"));
        writeFile("class/ada/.DS_Store", "");
        writeFile("class/bo/taking.sql", MODEL_ANSWER);
        Files.writeString(directory.resolve("class/bo/takings.sql"), MODEL_ANSWER, StandardCharsets.UTF_16);
        writeFile("class/cy/.DS_Store", "");
        writeFile("class/di.sql", MODEL_ANSWER);
        writeFile("class/grades.csv", "");
        Course course = new Course(List.of(lab));

        assertThat(Submission.listIn(directory.resolve("class")))
                .map(submission -> submission.grade(course, ENVIRONMENT, SEED).formatSummary())
                .satisfiesExactly(
                        ada -> assertThat(ada).startsWith("Correct"),
                        misnamed -> assertThat(misnamed).startsWith("There is no lab \"taking\""),
                        wrongEncoding -> assertThat(wrongEncoding).endsWith("Save it as UTF-8."),
                        emptyDirectory -> assertThat(emptyDirectory).endsWith("cy is empty."),
                        misplaced -> assertThat(misplaced).endsWith("di.sql is not in a student's directory."));
        assertThat(Submission.deriveSeed(" Ada"))
                .isEqualTo(Submission.deriveSeed("ada"))
                .isNotEqualTo(Submission.deriveSeed("bo"));
    }

    @Test
    void labWithoutAModelAnswerCannotBeGraded() throws IOException {
        writeFile("course/1-takings/answer.sql", "");
        Lab labWithoutAnswer = Course.readDirectory(directory.resolve("course")).getLab("takings");

        assertThatThrownBy(() -> grade(labWithoutAnswer, MODEL_ANSWER)).hasMessageContaining("has no model answer");
    }

    @Test
    void mistakeThatDoesNotMatchTheModelAnswerIsReportedWithItsLine() throws IOException {
        writeFile("course/1-takings/lab.yaml", "mistakes:\n  - hint: Deposits\n    replace: sum(income)\n    with: x");

        assertThatThrownBy(() -> Course.readDirectory(directory.resolve("course")))
                .hasMessageContaining("line 3: mistakes.replace names text that is not in answer.sql");
    }

    private static List<List<Object>> queryRows(Sandbox sandbox, String query) {
        return sandbox.run(new SqlScript("SQL", query)).rows().orElseThrow().values();
    }

    private void writeFile(String file, String text) throws IOException {
        Files.createDirectories(directory.resolve(file).getParent());
        Files.writeString(directory.resolve(file), text);
    }
}
