package dvdw.api.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a member of a Type 2 dimension.
 *
 * @param number one-based
 * @param attributes by column name, in the order of {@link MemberType#listAttributeNames}
 * @param changes the attributes that differ from the previous version; for the first, all that are not null or false
 */
public record MemberVersion(
        int number,
        Instant effectiveAt,
        Instant expiresAt,
        boolean isCurrent,
        Map<String, @Nullable Object> attributes,
        List<AttributeChange> changes) {
    public record AttributeChange(
            String column,
            @Nullable Object oldValue,
            @Nullable Object newValue) {}

    public boolean isFirst() {
        return number == 1;
    }
}
