package dvdw.api.init;

import dvdw.api.load.ReadOverrides;
import dvdw.extract.SourceTables;
import dvdw.source.SourceProfiler;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Creates a home with a commented {@code dvdw.yaml}, and drafts a source's mapping for it. */
public record InitService(Home home) {
    private static final Pattern URL_WITH_SECRET =
            Pattern.compile("(?i)://[^/]*:[^/]*@|[?&;]\\w*(password|pwd|token|secret)");
    private static final String URL_VARIABLE = "SOURCE_URL";

    /**
     * Profiles a file, directory or database, and drafts its mapping to the rental model. Writes nothing.
     *
     * @param encoding of text files, if it is not UTF-8
     */
    public MappingDraft draftMapping(String location, Optional<Charset> encoding) {
        SourceSettings source = SourceSettings.ofLocation(location, SourceTables.ALL, ZoneOffset.UTC)
                .withOptions(new ReadOverrides(
                        encoding, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty())::applyTo);
        var drafter = new MappingDrafter();
        List<ProfiledTable> tables = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        SourceProfiler.profileTables(
                source,
                profile -> {
                    drafter.addProfile(profile);
                    tables.add(new ProfiledTable(profile.getName(), profile.getRowCount(), profile.getColumns()));
                },
                warnings::add);
        if (tables.isEmpty()) {
            throw Failure.usage(source.redactedLocation() + " contains no table with column names and at least one row."
                    + warnings.stream().map(warning -> "\n" + warning).collect(Collectors.joining()));
        }
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("location", formatLocation(source, warnings));
        encoding.ifPresent(charset -> settings.put("encoding", charset.name()));
        List<TableDraft> drafts = drafter.listDrafts(tables.getFirst().name());
        return new MappingDraft(
                tables,
                MappingWriter.formatSources(settings, drafts, tables),
                drafts.stream()
                        .flatMap(draft -> draft.openQuestions().keySet().stream()
                                .map(column -> draft.table().name() + "." + column))
                        .toList(),
                warnings);
    }

    private static String formatLocation(SourceSettings source, List<String> warnings) {
        String location = source.location();
        if (!location.contains("://")) {
            return source.redactedLocation();
        }
        if (URL_WITH_SECRET.matcher(location).find()) {
            warnings.add("The URL contains a secret, so the mapping reads it from the environment variable "
                    + URL_VARIABLE + ".");
            return "${" + URL_VARIABLE + "}";
        }
        return location;
    }

    /**
     * Returns false, and changes nothing, if the home already has the file.
     *
     * @param draft replaces the template's examples of sources
     * @param extraSections the YAML sections of the caller's own modules, which are appended
     */
    public boolean createSettingsFile(Optional<MappingDraft> draft, String extraSections) {
        Path file = home.create().getSettingsFile();
        try {
            Files.writeString(
                    file,
                    ClasspathResources.readText(InitService.class, "dvdw.yaml")
                            + draft.map(MappingDraft::sourcesYaml)
                                    .orElseGet(() ->
                                            ClasspathResources.readText(InitService.class, "example_sources.yaml"))
                            + extraSections,
                    StandardOpenOption.CREATE_NEW);
            FilePermissions.restrictToOwner(file);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw Failure.failed(file + " could not be written (" + e + ").", e);
        }
    }
}
