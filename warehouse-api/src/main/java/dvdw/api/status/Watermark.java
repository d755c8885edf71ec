package dvdw.api.status;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far one table of one source has been read. */
public record Watermark(
        String source,
        String table,
        @Nullable Instant maxUpdatedAt,
        @Nullable Instant maxEventAt,
        int batchId) {}
