package dvdw.source.config;

import dvdw.settings.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The pagination settings of a REST API. A nested field is named by a dotted path, such as {@code links.next}.
 *
 * @param isFeed whether the API lists the changes after a cursor, instead of the current state
 * @param pageParameter present if pages are requested by number, instead of by following links
 * @param timeout the timeout of one page request
 * @param ignoredFields fields and headers that resemble pagination hints, but are not
 */
public record ApiSettings(
        boolean isFeed,
        String rowsField,
        String nextField,
        String cursorField,
        String afterParameter,
        Optional<String> pageParameter,
        int firstPage,
        Duration timeout,
        int maxRetries,
        List<String> ignoredFields) {
    static final ApiSettings DEFAULTS = new ApiSettings(
            false, "data", "next", "cursor", "after", Optional.empty(), 1, Duration.ofSeconds(30), 4, List.of());

    static ApiSettings parseSection(Setting source) {
        Setting api = source.get("api")
                .allowing(
                        "rows_field",
                        "next_field",
                        "cursor_field",
                        "after_parameter",
                        "page_parameter",
                        "first_page",
                        "timeout",
                        "retries",
                        "ignored_fields");
        Duration timeout = api.get("timeout").duration().orElse(DEFAULTS.timeout);
        if (timeout.isZero() || timeout.toDays() > 0) {
            throw api.get("timeout").createError("must be more than 0s and less than 1d");
        }
        return new ApiSettings(
                source.get("feed").getBoolean().orElse(DEFAULTS.isFeed),
                api.get("rows_field").text().orElse(DEFAULTS.rowsField),
                api.get("next_field").text().orElse(DEFAULTS.nextField),
                api.get("cursor_field").text().orElse(DEFAULTS.cursorField),
                api.get("after_parameter").text().orElse(DEFAULTS.afterParameter),
                api.get("page_parameter").text(),
                api.get("first_page").getNonNegativeInt().orElse(DEFAULTS.firstPage),
                timeout,
                api.get("retries").getNonNegativeInt().orElse(DEFAULTS.maxRetries),
                api.get("ignored_fields").items().stream()
                        .map(Setting::requiredText)
                        .toList());
    }
}
