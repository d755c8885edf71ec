package dvdw.api.init;

import java.util.List;

/**
 * A source's profile, and the mapping that follows from it.
 *
 * @param sourcesYaml the {@code sources} section of {@code dvdw.yaml}
 * @param openColumns the columns, as {@code table.column}, that the mapping leaves for the user
 */
public record MappingDraft(
        List<ProfiledTable> tables, String sourcesYaml, List<String> openColumns, List<String> warnings) {}
