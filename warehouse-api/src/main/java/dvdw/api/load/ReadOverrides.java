package dvdw.api.load;

import dvdw.source.config.ReadOptions;
import dvdw.source.parse.DateOrder;
import dvdw.source.parse.DecimalSeparator;
import java.nio.charset.Charset;
import java.util.Optional;

/** Read options for one load. Each that is present overrides {@code dvdw.yaml} for every selected table. */
public record ReadOverrides(
        Optional<Charset> encoding,
        Optional<DateOrder> dateOrder,
        Optional<DecimalSeparator> decimalSeparator,
        Optional<Character> delimiter,
        Optional<Boolean> snapshot) {
    public static final ReadOverrides NONE =
            new ReadOverrides(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public ReadOptions applyTo(ReadOptions options) {
        return new ReadOptions(
                options.zone(),
                options.hasOwnZone(),
                encoding.orElse(options.encoding()),
                dateOrder.or(options::dateOrder),
                decimalSeparator.or(options::decimalSeparator),
                delimiter.or(options::delimiter),
                snapshot.or(options::snapshot),
                options.values(),
                options.softDeletes());
    }
}
