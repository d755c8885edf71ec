package dvdw.source.parse;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * The configured part of an extract's value format. An empty component is inferred from the values.
 *
 * @param zone the zone of timestamps without an offset
 * @param hasOwnZone whether the source sets {@code zone} itself, instead of inheriting the warehouse's
 */
public record ValueFormat(
        ZoneId zone, boolean hasOwnZone, Optional<DateOrder> dateOrder, Optional<DecimalSeparator> decimalSeparator) {
    static final ValueFormat DEFAULT = new ValueFormat(ZoneOffset.UTC, false, Optional.empty(), Optional.empty());

    ValueFormat withDefaultSeparator(DecimalSeparator separator) {
        return new ValueFormat(zone, hasOwnZone, dateOrder, Optional.of(decimalSeparator.orElse(separator)));
    }
}
