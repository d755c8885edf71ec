package dvdw.load;

import dvdw.settings.Setting;
import dvdw.staging.deletion.RowThreshold;
import java.time.Duration;
import java.time.ZoneId;

/**
 * The {@code timezone} setting and the {@code load} and {@code checks} sections of {@code dvdw.yaml}.
 *
 * @param isZoneSet if not, a time that has an offset keeps the day and hour that it was written with
 * @param overlap how far before its watermark a source is read again
 * @param workers how many connections may read one large table of a database
 * @param purgeAfter a fact that the source deletes at this age or later, with all older ones, stays in the warehouse
 */
public record LoadSettings(
        ZoneId zone,
        boolean isZoneSet,
        Duration overlap,
        int workers,
        RowThreshold rejectLimit,
        RowThreshold deleteLimit,
        Duration purgeAfter,
        QualityGate qualityGate) {
    private static final int MAX_WORKERS = 8;

    public static final LoadSettings DEFAULT = new LoadSettings(
            ZoneId.of("UTC"),
            false,
            Duration.ofMinutes(5),
            Math.clamp(Runtime.getRuntime().availableProcessors() / 4, 1, MAX_WORKERS),
            RowThreshold.DEFAULT,
            RowThreshold.DEFAULT,
            Duration.ofDays(90),
            QualityGate.DEFAULT);

    public static LoadSettings from(Setting file) {
        Setting load = file.get("load").allowing("overlap", "workers", "reject_limit", "delete_limit", "purge_after");
        int workers = load.get("workers").getNonNegativeInt().orElse(DEFAULT.workers);
        if (workers < 1 || workers > MAX_WORKERS) {
            throw load.get("workers").createError("must be from 1 to " + MAX_WORKERS);
        }
        return new LoadSettings(
                file.get("timezone").zone().orElse(DEFAULT.zone),
                file.get("timezone").isPresent(),
                load.get("overlap").duration().orElse(DEFAULT.overlap),
                workers,
                RowThreshold.from(load.get("reject_limit")),
                RowThreshold.from(load.get("delete_limit")),
                load.get("purge_after").duration().orElse(DEFAULT.purgeAfter),
                QualityGate.from(file));
    }
}
