package dvdw.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class FailureAssertions {
    private FailureAssertions() {}

    public static Failure catchFailure(Failure.Kind kind, Runnable action) {
        Failure failure = catchThrowableOfType(Failure.class, action::run);
        assertThat(failure).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure;
    }

    public static Failure catchRefusal(Runnable action) {
        return catchFailure(Failure.Kind.REFUSED, action);
    }

    public static void assertRefused(Runnable load, String... messageParts) {
        assertThat(catchRefusal(load)).hasMessageContainingAll(messageParts);
    }

    /** {@code value} is null for a remedy whose value the user chooses. */
    public static void assertRefusedWithRemedy(
            Runnable load, Parameter parameter, @Nullable String value, String... messageParts) {
        Failure failure = catchRefusal(load);
        assertThat(messageParts).allSatisfy(part -> assertThat(failure).hasMessageContaining(part));
        assertThat(failure.remedies())
                .extracting(Remedy::parameter, Remedy::value)
                .contains(tuple(parameter, Optional.ofNullable(value)));
    }
}
