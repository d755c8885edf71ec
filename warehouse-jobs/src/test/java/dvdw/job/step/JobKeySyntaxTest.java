package dvdw.job.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import org.junit.jupiter.api.Test;

class JobKeySyntaxTest {
    @Test
    void everyRemedyNamesItsJobKeyAndOneOffCommand() {
        Failure original = Failure.refused("A source value contains --append.")
                .withRemedy("Append", Parameter.APPEND)
                .withRemedy("Accept", Parameter.ACCEPTED_CHECKS, "a,b")
                .withRemedy("Date it", Parameter.AS_OF)
                .withRemedy("Keep", Parameter.DELETIONS, "keep")
                .withRemedy("Give a later day", Parameter.METRIC_AS_OF)
                .withRemedy("Declare it", Parameter.SNAPSHOT, "false")
                .withRemedy("Use another home", Parameter.HOME);

        Failure translated = catchThrowableOfType(
                Failure.class,
                () -> JobKeySyntax.runWithJobKeys(() -> {
                    throw original;
                }));

        assertThat(translated.kind()).isEqualTo(Failure.Kind.REFUSED);
        assertThat(translated).hasMessage("""
                A source value contains --append.
                Append (once with `dvdw load SOURCE --append`, or for every run with append: true in the step).
                Accept (once with `dvdw load SOURCE --accept a,b`, or for every run with accept: [a,b] in the step).
                Date it (once with `dvdw load SOURCE --as-of DAY`, or for every run with as_of: DAY in the step).
                Keep (once with `dvdw load SOURCE --deletions keep`, \
                or for every run with deletions: keep in the step).
                Give a later day.
                Declare it (in dvdw.yaml, snapshot: false).
                Use another home.""");
    }
}
