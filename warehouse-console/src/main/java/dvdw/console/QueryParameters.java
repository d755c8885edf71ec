package dvdw.console;

import dvdw.api.paging.PageRequest;
import dvdw.warehouse.Failure;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The query parameters of a URL. A blank value, which a form sends for "all", counts as absent. */
record QueryParameters(Map<String, String> values) {
    private static final int PAGE_SIZE = 50;

    static QueryParameters of(URI url) {
        Map<String, String> values = new HashMap<>();
        for (String pair : Objects.toString(url.getRawQuery(), "").split("&", -1)) {
            String[] nameAndValue = pair.split("=", 2);
            if (nameAndValue.length == 2) {
                // PostgreSQL rejects NUL in text values.
                values.put(
                        nameAndValue[0],
                        URLDecoder.decode(nameAndValue[1], StandardCharsets.UTF_8)
                                .replace('\0', ' ')
                                .strip());
            }
        }
        return new QueryParameters(values);
    }

    Optional<String> getString(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
    }

    <T> Optional<T> parseValue(String name, String expectedFormat, Function<String, T> parser) {
        try {
            return getString(name).map(parser);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw Failure.usage("The URL parameter " + name + " must be " + expectedFormat + ", but is \""
                    + values.get(name) + "\".");
        }
    }

    Optional<Long> getLong(String name) {
        return parseValue(name, "an integer", Long::valueOf);
    }

    long requireId() {
        return getLong("id").orElseThrow(() -> Failure.usage("The URL parameter id is required, as in ?id=1."));
    }

    PageRequest getPageRequest() {
        return new PageRequest(
                Math.max(1, parseValue("page", "an integer", Integer::valueOf).orElse(1)), PAGE_SIZE);
    }
}
