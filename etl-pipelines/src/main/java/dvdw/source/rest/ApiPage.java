package dvdw.source.rest;

import dvdw.source.json.JsonRowParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamReadException;

/** A response body. It is validated completely before any row is emitted, so that a request can be retried. */
final class ApiPage {
    /** A link that is keyed by its relation type, as in JSON:API and HAL. */
    private static final Pattern LINK_FIELD = Pattern.compile("(?i)_?links\\.(\\w+)(?:\\.href)?");

    private static final Pattern LINK_ARRAY = Pattern.compile("(?i)(.*[._])?links?");

    private final byte[] body;
    private final String rowsField;
    private final Map<String, String> fields = new LinkedHashMap<>();
    private final List<WebLink> links = new ArrayList<>();
    private boolean hasRowList;
    private long rowCount;

    /** @throws StreamReadException if {@code body} is not exactly one JSON value */
    ApiPage(byte[] body, String rowsField) {
        this.body = body;
        this.rowsField = rowsField;
        forEachRow(JsonParser::skipChildren);
    }

    /** The action gets the parser at the start of a row, and must read to the row's end. */
    void forEachRow(Consumer<JsonParser> action) {
        rowCount = 0;
        links.clear();
        try (JsonParser parser = JsonRowParser.JSON_FACTORY.createParser(ObjectReadContext.empty(), body)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_ARRAY) {
                readRows(parser, action);
            } else if (first == JsonToken.START_OBJECT) {
                readFields(parser, "", action);
            }
            if (first == null || parser.nextToken() != null) {
                throw new StreamReadException(parser, "Not one JSON value");
            }
        }
    }

    private void readFields(JsonParser parser, String prefix, Consumer<JsonParser> action) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            String field = prefix + name;
            JsonToken token = parser.nextToken();
            if (token == JsonToken.START_OBJECT) {
                readFields(parser, field + ".", action);
            } else if (token.isScalarValue()) {
                putField(field, token == JsonToken.VALUE_NULL ? "" : parser.getString());
            } else if (field.equals(rowsField)) {
                readRows(parser, action);
            } else {
                readArray(parser, field);
            }
        }
    }

    private void putField(String field, String value) {
        fields.put(field, value);
        Matcher link = LINK_FIELD.matcher(field);
        if (link.matches() && !value.equals("false")) {
            links.add(WebLink.of(value, link.group(1), Optional.empty()));
        }
    }

    private void readRows(JsonParser parser, Consumer<JsonParser> action) {
        hasRowList = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            rowCount++;
            action.accept(parser);
        }
    }

    /** Of an array that contains no links, only the name is kept, as a possible paging hint. */
    private void readArray(JsonParser parser, String field) {
        boolean isLinkArray = LINK_ARRAY.matcher(field).matches();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (isLinkArray && parser.currentToken() == JsonToken.START_OBJECT) {
                readLink(parser, field);
            } else {
                fields.put(field + "[]", "...");
                parser.skipChildren();
            }
        }
    }

    /** Reads an object with a relation type and a target. In any other format, its members become fields. */
    private void readLink(JsonParser parser, String arrayField) {
        Map<String, String> members = new HashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            members.put(name.toLowerCase(Locale.ROOT), readStrings(parser));
        }
        Optional<String> rel = findMember(members, "rel", "relation", "label", "name", "type");
        Optional<String> target = findMember(members, "href", "url", "uri");
        if (rel.isPresent() && target.isPresent()) {
            links.add(WebLink.of(target.get(), rel.get(), Optional.empty()));
        } else {
            members.forEach((name, value) -> fields.put(arrayField + "." + rel.orElse(name), value));
        }
    }

    /** The strings in the next value, separated by spaces, since {@code rel} may be an array. */
    private static String readStrings(JsonParser parser) {
        var strings = new StringJoiner(" ");
        int depth = 0;
        do {
            switch (parser.nextToken()) {
                case START_ARRAY, START_OBJECT -> depth++;
                case END_ARRAY, END_OBJECT -> depth--;
                case VALUE_STRING -> strings.add(parser.getString());
                default -> {}
            }
        } while (depth > 0);
        return strings.toString();
    }

    private static Optional<String> findMember(Map<String, String> members, String... names) {
        return Stream.of(names).filter(members::containsKey).map(members::get).findFirst();
    }

    boolean hasRowList() {
        return hasRowList;
    }

    boolean hasRows() {
        return rowCount > 0;
    }

    long getRowCount() {
        return rowCount;
    }

    boolean isDuplicateOf(ApiPage other) {
        return hasRows() && Arrays.equals(body, other.body);
    }

    /** Whether the page has the field, even as null. */
    boolean hasField(String field) {
        return fields.containsKey(field);
    }

    Optional<String> findValue(String field) {
        return Optional.ofNullable(fields.get(field)).filter(value -> !value.isEmpty());
    }

    /** The scalar fields outside the rows, named with dots. Null is the empty string. */
    Map<String, String> getFields() {
        return Collections.unmodifiableMap(fields);
    }

    List<WebLink> getLinks() {
        return List.copyOf(links);
    }
}
