package dvdw.cli.logging;

import dvdw.settings.Setting;

/** The {@code logging} section of {@code dvdw.yaml}. */
record LogSettings(LogLevel level, int maxFileMegabytes, int fileCount) {
    static final LogSettings DEFAULT = new LogSettings(LogLevel.INFO, 5, 5);

    private static final int MAX_FILE_COUNT = 100;

    static LogSettings from(Setting section) {
        section.allowing("level", "megabytes", "files");
        return new LogSettings(
                section.get("level").oneOf(LogLevel.class).orElse(DEFAULT.level),
                Math.max(1, section.get("megabytes").getNonNegativeInt().orElse(DEFAULT.maxFileMegabytes)),
                Math.clamp(section.get("files").getNonNegativeInt().orElse(DEFAULT.fileCount), 1, MAX_FILE_COUNT));
    }

    long getMaxFileBytes() {
        return maxFileMegabytes * (1L << 20);
    }
}
