package dvdw.source.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.spi.ReadCoverage;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest extends RestFixture {
    PagingTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<?page=2>; rel=\"last next\"",
                "<?page=2>; rel=\"Next\"",
                "<?page=2> ; REL = \"next\"",
                "<?page=2>;rel=next;",
                "<?page=2>; title=\"two, \\\"<b>\\\"; three\"; rel=next",
                "<?page=9>; title=\"rel=next\"; rel=last, <?page=2>; crossorigin; rel=next",
                "<?page=9>; rel=prev; rel=next,, <?page=9>; rel=next-archive, <?page=2>; rel=next",
                "<?page=9>; rel=next; anchor=\"/v1/city\", <?page=2>; rel=next; anchor=\"/v1/country\"",
                "<?page=2>; rel=\"http://www.iana.org/assignments/relation/next\""
            })
    void linkHeaderIsParsedAsRfc8288Specifies(String header) {
        api.enqueue(200, PERU, "Link", "<?page=1>; rel=first", "Link", header).enqueue(200, CHILE);

        assertReadsBothRows("/v1/country?page=2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'links': [{'rel': 'self', 'href': '?page=1'}, {'href': '?page=2', 'rel': 'next'}], 'hasMore': true",
                "'link': [{'relation': 'NEXT', 'url': '?page=2'}]",
                "'meta': {'links': [{'rel': ['last', 'next'], 'href': '?page=2', 'hints': {'allow': ['GET']}}]}",
                "'links': {'next': '?page=2', 'prev': null}",
                "'_links': {'next': {'href': '?page=2'}}"
            })
    void linkInTheBodyIsFollowed(String fields) {
        api.enqueue(200, "{" + fields + ", 'data': " + PERU + "}").enqueue(200, "{'data': " + CHILE + ", 'cursor': 7}");

        assertReadsBothRows("/v1/country?page=2");
    }

    @Test
    void cursorWithoutFeedIsFollowedEvenPastAnEmptyPage() {
        api.enqueue(200, "{'data': " + PERU + ", 'cursor': 'a'}")
                .enqueue(200, "{'data': [], 'cursor': 'b'}")
                .enqueue(200, "{'data': " + CHILE + ", 'cursor': 'c'}")
                .enqueue(200, "{'data': [], 'cursor': 'c'}");

        assertReadsBothRows("/v1/country?after=a", "/v1/country?after=b", "/v1/country?after=c");
    }

    @Test
    void cursorThatTheApiIgnoresFailsTheReadAndNamesTheSettings() {
        String body = "{'data': " + PERU + ", 'cursor': 17}";
        api.enqueue(200, body).enqueue(200, body).enqueue(200, body);

        assertFails("", "api.after_parameter", "api.ignored_fields");
        assertThat(read("api: {ignored_fields: cursor}").rows()).containsExactly("1|Peru");
    }

    @Test
    void contentRangeIsFollowedToItsTotal() {
        api.enqueue(206, PERU, "Content-Range", "items 0-0/2").enqueue(206, CHILE, "Content-Range", "items 1-1/2");

        assertReadsBothRows("/v1/country");
        assertThat(api.ranges).containsExactly(null, "items=1-");
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 416})
    void contentRangeWithoutATotalIsFollowedToAnEmptyRange(int lastStatus) {
        api.enqueue(200, PERU, "Content-Range", "0-0/*")
                .enqueue(200, CHILE, "Content-Range", "1-1/*")
                .enqueue(lastStatus, "[]", "Content-Range", "*/*");

        assertReadsBothRows("/v1/country", "/v1/country");
        assertThat(api.ranges).containsExactly(null, "1-", "2-");
    }

    @Test
    void headerThatSignalsMoreRowsAndCannotBeFollowedFailsTheRead() {
        api.enqueue(200, PERU, "Content-Range", "items 0-0/2").enqueue(200, CHILE, "Content-Range", "items 0-0/2");
        assertFails("", "ignored the Range header");

        api.enqueue(200, PERU, "Content-Range", "0-0/2").enqueue(416, "");
        assertFails("", "Content-Range total");

        api.enqueue(200, PERU, "Content-Range", "0 to 0 of 2");
        assertFails("", "malformed Content-Range");

        api.enqueue(206, PERU, "Content-Range", "bytes 0-37/90");
        assertFails("", "status 206");

        api.enqueue(200, PERU, "Link", "?page=2; rel=next");
        assertFails("", "RFC 8288");

        api.enqueue(200, PERU, "Link", "<?page=1>; rel=first, <?page=4>; rel=last");
        assertFails("", "rel=last");

        api.enqueue(200, PERU, "x-next-page", "2");
        assertFails("", "X-Next-Page");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            has_more           | 'has_more': true, 'next': null
            isLast             | 'isLast': false
            total              | 'total': 2, 'next': null
            meta.end_cursor    | 'count': 1, 'meta': {'end_cursor': 'a'}
            continuation_token | 'continuation_token': 'a'
            offset             | 'offset': 'itr/rec'
            per_page           | 'page': 1, 'per_page': 1
            next_key[]         | 'next_key': [1, 'a']
            links.next         | 'links': [{'next': '?page=2'}]
            """)
    void fieldThatSignalsMoreRowsFailsTheReadUnlessItIsIgnored(String name, String fields) {
        String body = "{'data': " + PERU + ", " + fields + "}";
        api.enqueue(200, body).enqueue(200, body);

        assertFails("", '"' + name + '"', "api.ignored_fields");
        assertThat(read("api: {ignored_fields: ['" + name + "']}").coverage())
                .hasOnlyElementsOfType(ReadCoverage.FullScan.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'cursor': 'a', 'next': null",
                "'cursor': 'a', 'next_cursor': 'a', 'has_more': false",
                "'offset': 0, 'limit': 1, 'total': 1",
                "'total': 1, 'next_page': -1",
                "'row_count': 1, 'column_count': 12, 'meta': {'request_count': 812}",
                "'next_update': '2024-03-01', 'nextSyncToken': 'a', 'timing': {'total': 35}",
                "'rate_limit': {'limit': 1, 'next_reset': 60}, 'quota': {'total': 1000}",
                "'links': {'first': '?page=1', 'last': '?page=1', 'next': null}"
            })
    void singlePageWithoutPagingSignalsIsAFullScan(String fields) {
        api.enqueue(
                200, "{'data': " + PERU + ", " + fields + "}", "Content-Range", "items 0-0/1", "X-Nextjs-Cache", "HIT");

        assertThat(read("").coverage()).hasOnlyElementsOfType(ReadCoverage.FullScan.class);
        assertThat(api.requests).hasSize(1);
    }
}
