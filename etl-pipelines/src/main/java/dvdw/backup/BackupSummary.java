package dvdw.backup;

import java.util.List;

/**
 * The contents of a backup.
 *
 * @param fileCount the home's settings, check and job files
 * @param warnings the secrets and files that it omits
 */
public record BackupSummary(long rowCount, int fileCount, List<String> warnings) {
    BackupSummary(long rowCount, HomeFiles homeFiles) {
        this(rowCount, homeFiles.paths().size(), homeFiles.warnings());
    }
}
