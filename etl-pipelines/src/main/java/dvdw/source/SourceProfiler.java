package dvdw.source;

import dvdw.source.config.SourceSettings;
import dvdw.source.file.RawFileTables;
import dvdw.source.jdbc.RawDatabaseTables;
import dvdw.source.profile.RawTable;
import dvdw.source.profile.TableProfile;
import dvdw.warehouse.Failure;
import java.util.function.Consumer;

/** Profiles every table of a source, whatever its layout. */
public final class SourceProfiler {
    private SourceProfiler() {}

    /** Passes on one profile at a time, so that memory does not grow with the number of tables. Omits empty tables. */
    public static void profileTables(
            SourceSettings settings, Consumer<TableProfile> visitor, Consumer<String> warnings) {
        Consumer<RawTable> profiler = table -> {
            var profile = new TableProfile(table);
            if (profile.getRowCount() > 0) {
                visitor.accept(profile);
            }
        };
        switch (settings.kind()) {
            case FILES -> new RawFileTables(settings, profiler, warnings).visitTables();
            case DATABASE -> RawDatabaseTables.visitTables(settings, profiler, warnings);
            case SFTP ->
                throw Failure.usage(
                        settings.redactedLocation() + " cannot be profiled. Download one export, and profile that.");
            case API ->
                throw Failure.usage(settings.redactedLocation() + " is an API, which does not list its tables."
                        + " Save one response per table as a .json file, and profile that directory.");
        }
    }
}
