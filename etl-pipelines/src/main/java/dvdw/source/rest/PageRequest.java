package dvdw.source.rest;

import java.net.URI;
import java.util.Optional;

/** A page's URL, and the value of the {@code Range} header if the page is requested by range. */
record PageRequest(URI url, Optional<String> range) {
    static PageRequest of(URI url) {
        return new PageRequest(url, Optional.empty());
    }
}
