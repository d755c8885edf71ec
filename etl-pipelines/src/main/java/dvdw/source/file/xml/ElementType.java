package dvdw.source.file.xml;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.XmlSupport;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The structure of all elements that have one path in a document, inferred in a first pass. */
final class ElementType {
    private final @Nullable ElementType parent;
    private final String name;
    private final int depth;
    private final Set<String> attributes = new LinkedHashSet<>();
    private final Map<String, ElementType> children = new LinkedHashMap<>();
    private long count;
    private long lastParentNumber;
    private boolean isRepeated;
    private boolean hasText;

    /** In the document's type, the number of distinct element and attribute paths. */
    private int pathCount;

    private ElementType(@Nullable ElementType parent, String name) {
        this.parent = parent;
        this.name = XmlSupport.decodeEscapes(name);
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Returns the type of the document, whose only child is the root element. */
    static ElementType inferDocumentType(XmlCursor cursor) throws XMLStreamException {
        ElementType document = new ElementType(null, "");
        document.inspectElement(cursor, document);
        return document;
    }

    private void inspectElement(XmlCursor cursor, ElementType document) throws XMLStreamException {
        count++;
        if (depth >= InputSizeLimits.MAX_XML_DEPTH || document.pathCount > InputSizeLimits.MAX_XML_PATHS) {
            throw cursor.createError("is nested " + InputSizeLimits.MAX_XML_DEPTH + " deep, or has over "
                    + InputSizeLimits.MAX_XML_PATHS + " distinct elements and attributes. Export it as a flat list"
                    + " of elements with the same name.");
        }
        while (cursor.readNextChild()) {
            if (depth == 0 && cursor.isSpreadsheetElement()) {
                throw cursor.createError("is an Excel 2003 XML spreadsheet, which is not supported. Save it as .xlsx.");
            }
            if (cursor.isSchemaElement()) {
                cursor.skipElement();
                continue;
            }
            ElementType child = children.computeIfAbsent(cursor.getElementName(), childName -> {
                document.pathCount++;
                return new ElementType(this, childName);
            });
            child.isRepeated |= child.lastParentNumber == count;
            child.lastParentNumber = count;
            cursor.visitAttributes((attribute, _) -> document.pathCount += child.attributes.add(attribute) ? 1 : 0);
            child.inspectElement(cursor, document);
        }
        hasText = hasText || !cursor.getText().isBlank();
    }

    String getName() {
        return name;
    }

    Set<String> getAttributes() {
        return attributes;
    }

    /** By their names in the document. */
    Map<String, ElementType> getChildren() {
        return children;
    }

    long getCount() {
        return count;
    }

    int getDepth() {
        return depth;
    }

    /** Whether it occurs more than once within one parent element. */
    boolean isRepeated() {
        return isRepeated;
    }

    boolean hasFields() {
        return !attributes.isEmpty() || !children.isEmpty();
    }

    boolean hasText() {
        return hasText;
    }

    boolean isValue() {
        return hasText || !hasFields();
    }

    /** From the parent to the document. */
    Stream<ElementType> streamAncestors() {
        return parent == null ? Stream.empty() : Stream.concat(Stream.of(parent), parent.streamAncestors());
    }

    boolean isAncestorOf(ElementType other) {
        return other.streamAncestors().anyMatch(this::equals);
    }

    Stream<ElementType> streamDescendants() {
        return children.values().stream().flatMap(child -> Stream.concat(Stream.of(child), child.streamDescendants()));
    }

    String formatPath() {
        return parent == null ? "" : parent.formatPath() + "/" + name;
    }
}
