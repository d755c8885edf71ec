package dvdw.source;

import dvdw.source.config.SourceSettings;
import dvdw.source.file.FileSource;
import dvdw.source.jdbc.DatabaseSource;
import dvdw.source.rest.RestSource;
import dvdw.source.sftp.SftpSource;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import java.util.Optional;
import java.util.function.Consumer;

/** Selects the connector for a source's location. */
public final class SourceFactory {
    private SourceFactory() {}

    /** A connector may filter rows by {@code interval}. Staging drops any rows outside it that remain. */
    public static Source open(SourceSettings settings, SourceState state, Optional<BackfillInterval> interval) {
        return open(settings, state, interval, _ -> {});
    }

    /** {@code waitListener} receives a message when a read has to wait for a table lock. */
    public static Source open(
            SourceSettings settings,
            SourceState state,
            Optional<BackfillInterval> interval,
            Consumer<String> waitListener) {
        return switch (settings.kind()) {
            case DATABASE -> DatabaseSource.open(settings, state, interval, waitListener);
            case API -> RestSource.open(settings, state);
            case SFTP -> SftpSource.open(settings);
            case FILES -> FileSource.open(settings);
        };
    }
}
