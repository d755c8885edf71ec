package dvdw.api.load;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Which sources a load reads.
 *
 * @param nameOrLocation the name of a declared source, else a path or URL; empty for all declared sources
 * @param fallbackLocation read if {@code nameOrLocation} is empty and {@code dvdw.yaml} declares no source
 * @param baseDirectory where a relative path starts
 */
public record SourceSelection(
        Optional<String> nameOrLocation,
        Optional<String> fallbackLocation,
        Path baseDirectory,
        ReadOverrides overrides) {
    public static final SourceSelection ALL_DECLARED =
            new SourceSelection(Optional.empty(), Optional.empty(), Path.of(""), ReadOverrides.NONE);

    /** A relative path starts at the working directory. */
    public static SourceSelection of(String nameOrLocation) {
        return new SourceSelection(Optional.of(nameOrLocation), Optional.empty(), Path.of(""), ReadOverrides.NONE);
    }

    public SourceSelection withOverrides(ReadOverrides newOverrides) {
        return new SourceSelection(nameOrLocation, fallbackLocation, baseDirectory, newOverrides);
    }
}
