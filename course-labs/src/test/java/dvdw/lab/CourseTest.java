package dvdw.lab;

import static dvdw.lab.LabEnvironmentExtension.COURSE;
import static dvdw.lab.LabEnvironmentExtension.ENVIRONMENT;
import static dvdw.lab.LabEnvironmentExtension.SEED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every built-in lab, with correct and wrong answers. -Dlab.seed=N selects another data set. */
@ExtendWith(LabEnvironmentExtension.class)
class CourseTest {
    private static final Pattern EXAMPLE = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);

    static Stream<String> labs() {
        return COURSE.labs().stream().map(Lab::name);
    }

    @ParameterizedTest
    @MethodSource("labs")
    void modelAnswerPassesAndFirstMistakeGetsItsHint(String name) {
        Lab lab = COURSE.getLab(name);
        Lab.Mistake firstMistake = lab.mistakes().getFirst();

        assertThat(ENVIRONMENT.grade(lab, SEED, lab.answer())).isEqualTo(new GradingResult.Passed());
        assertThat(ENVIRONMENT.grade(lab, SEED, firstMistake.answer()))
                .isInstanceOfSatisfying(
                        GradingResult.WrongResult.class,
                        wrong -> assertThat(wrong.hint()).contains(firstMistake.hint()));
    }

    @ParameterizedTest
    @MethodSource("labs")
    void everyMistakeHasADistinctResultAndHandoutExamplesRun(String name) {
        Lab lab = COURSE.getLab(name);
        // On the second data set, which grades every answer, so that no mistake passes with any student's seed.
        Sandbox sandbox = ENVIRONMENT.createGradingSandbox(lab, DataSetCache.SECOND_SEED);
        ExpectedResults expectedResults = sandbox.computeExpectedResults();

        assertThat(expectedResults.expected().values()).isNotEmpty();
        expectedResults
                .mistakeResultsByHint()
                .forEach((hint, rows) -> assertThat(expectedResults.grade(rows, true))
                        .as(hint)
                        .isInstanceOfSatisfying(
                                GradingResult.WrongResult.class,
                                wrong -> assertThat(wrong.hint()).isEqualTo(Optional.of(hint))));
        assertThat(lab.handout()).contains("**Goal.**", "## Task", "## Hints");
        EXAMPLE.matcher(lab.handout())
                .results()
                .map(example -> example.group(1).replace("grow(64)", "grow(2)"))
                .forEach(example -> sandbox.run(new SqlScript("README.md", example)));
    }

    @Test
    void churnAndTurnoverAnswersMatchTheAnalyticsMetrics() {
        assertAnswerMatchesMetric("churn", """
                select customer_id, stage from analytics.lifecycle('2015-05-31') where stage <> 'never'
                """);
        assertAnswerMatchesMetric("turnover", """
                select
                    store_id, film_id, turnover,
                    copies >= 2 and max(turnover) over (partition by film_id) > 2 * turnover
                from analytics.turnover('2015-06-01', '2015-06-30')
                """);
    }

    private static void assertAnswerMatchesMetric(String name, String metric) {
        Lab lab = COURSE.getLab(name);
        var metricQuery = new Lab.Mistake("the product", new SqlScript("metric", metric));
        var labWithMetric = new Lab(
                name, "", lab.setup(), lab.answer(), lab.next(), lab.result(), List.of(metricQuery), lab.timeLimit());

        ExpectedResults expectedResults =
                ENVIRONMENT.createGradingSandbox(labWithMetric, SEED).computeExpectedResults();

        assertThat(expectedResults.grade(expectedResults.mistakeResultsByHint().get("the product"), false))
                .isEqualTo(new GradingResult.Passed());
    }
}
