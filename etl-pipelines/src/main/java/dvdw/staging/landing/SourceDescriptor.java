package dvdw.staging.landing;

import dvdw.metadata.PeerSources;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.Source;

/**
 * The source that rows come from.
 *
 * @param name its identifier in the load metadata
 * @param location its path or URL, without credentials
 */
public record SourceDescriptor(String name, String location, Source.SourceType type) {
    public static SourceDescriptor of(SourceSettings settings, Source source) {
        return new SourceDescriptor(settings.name(), settings.redactedLocation(), source.type());
    }

    public boolean isFileExport() {
        return type == Source.SourceType.FILE_EXPORT;
    }

    /** The prefix of its extracts' names for a table with these peers. */
    String getNamePrefix(PeerSources peers) {
        return peers.isEmpty() ? "" : name + ": ";
    }

    /** The value of {@code etl_source_system}. Every staged row stores it, so a path is shortened to its last segment. */
    public String getShortName() {
        return name.replaceFirst("^.*[/\\\\](?=.)", "");
    }
}
