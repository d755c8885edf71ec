package dvdw.console.page;

import dvdw.api.rejects.RejectFilter;
import dvdw.api.rejects.RejectListing;
import dvdw.console.view.CommandHints;

/** A page of error log entries, and the filter that selected them. */
public record RejectsPage(RejectFilter filter, RejectListing listing, CommandHints hints) {
    private static final int MAX_RAW_TEXT_LENGTH = 600;

    public String getExportCommand() {
        return filter.includesResolved() ? hints.exportAllRejects() : hints.exportOpenRejects();
    }

    public static String abbreviateRawText(String rawText) {
        return rawText.codePointCount(0, rawText.length()) <= MAX_RAW_TEXT_LENGTH
                ? rawText
                : rawText.substring(0, rawText.offsetByCodePoints(0, MAX_RAW_TEXT_LENGTH)) + "…";
    }
}
