package dvdw.api.load;

import dvdw.extract.SourceTables;
import dvdw.settings.Setting;
import dvdw.source.config.SourceConnectionInfo;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The sources that {@code dvdw.yaml} declares, and the rule by which every front end selects among them. */
public record SourceCatalog(List<SourceSettings> declared, ZoneId zone) {
    public static SourceCatalog from(Setting settingsFile, ZoneId zone) {
        return new SourceCatalog(
                SourceSettings.parseDeclared(settingsFile.get("sources"), SourceTables.ALL, zone), zone);
    }

    /** A name takes precedence over a path. A declared location keeps its declared settings and credentials. */
    List<SourceSettings> select(SourceSelection selection) {
        Optional<String> requested = selection
                .nameOrLocation()
                .or(() -> declared.isEmpty() ? selection.fallbackLocation() : Optional.empty());
        List<SourceSettings> selected = requested
                .map(text -> findMatches(text, selection.baseDirectory()))
                .orElse(declared);
        if (selected.isEmpty()) {
            throw Failure.usage("Name a SOURCE, or declare sources under \"sources\" in the home's dvdw.yaml."
                    + " If it has no such file, `dvdw init` writes one.");
        }
        return selected.stream()
                .map(source -> source.withOptions(selection.overrides()::applyTo))
                .toList();
    }

    private List<SourceSettings> findMatches(String nameOrLocation, Path baseDirectory) {
        // An unset shell variable must not select the working directory.
        if (nameOrLocation.isBlank()) {
            return List.of();
        }
        boolean isPath = SourceConnectionInfo.Kind.of(nameOrLocation) == SourceConnectionInfo.Kind.FILES
                && declared.stream().noneMatch(source -> source.name().equals(nameOrLocation));
        String resolved =
                isPath ? baseDirectory.resolve(nameOrLocation).normalize().toString() : nameOrLocation;
        return SourceSettings.select(resolved, declared, SourceTables.ALL, zone);
    }
}
