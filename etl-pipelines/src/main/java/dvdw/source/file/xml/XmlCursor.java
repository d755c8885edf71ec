package dvdw.source.file.xml;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.XmlSupport;
import dvdw.warehouse.Failure;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A pull parser over the elements of an XML file. It ignores namespaces, and reads no DTD or external entity. */
final class XmlCursor {
    /** The generic elements of mysqldump and phpMyAdmin, whose real name is in an attribute. */
    private static final Set<String> GENERIC_ELEMENTS = Set.of("field", "column", "table", "table_data");

    private static final String NAME_ATTRIBUTE = "name";

    @FunctionalInterface
    interface Action<T> {
        T apply(XmlCursor cursor) throws XMLStreamException;
    }

    private final ExportFile file;
    private final XMLStreamReader xml;
    private final StringBuilder text = new StringBuilder();
    private long charactersSinceTag;

    private XmlCursor(ExportFile file, Reader reader) throws XMLStreamException {
        this.file = file;
        this.xml = XmlSupport.createInputFactory().createXMLStreamReader(new FilterReader(reader) {
            // Throws before the parser exhausts the heap with one attribute, comment or text.
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                charactersSinceTag += count;
                if (charactersSinceTag > InputSizeLimits.MAX_ROW_CHARACTERS) {
                    throw file.createRowLengthError();
                }
                return count;
            }
        });
    }

    static <T> T readFile(ExportFile file, Charset encoding, Action<T> action) {
        try (Reader reader = file.openReader(encoding)) {
            return action.apply(new XmlCursor(file, reader));
        } catch (IOException e) {
            throw file.createReadError(e, encoding);
        } catch (XMLStreamException e) {
            if (e.getNestedException() instanceof IOException cause) {
                throw file.createReadError(cause, encoding);
            }
            // The parser's own message quotes the text, which may contain a column that is not extracted.
            Location location = e.getLocation();
            throw Failure.refused(file.name()
                    + (location == null
                            ? ""
                            : ", line " + location.getLineNumber() + ", column " + location.getColumnNumber())
                    + ": this is not well-formed XML, is truncated, or uses an entity of a DTD. Export it again.");
        }
    }

    /** A declared UTF encoding is often only the writer's default, so {@code configured} overrides it. */
    static Charset findEncoding(ExportFile file, Charset configured) {
        String declared = readFile(
                file,
                configured.equals(StandardCharsets.UTF_8) ? StandardCharsets.ISO_8859_1 : configured,
                cursor -> String.valueOf(cursor.xml.getCharacterEncodingScheme()));
        return declared.toUpperCase(Locale.ROOT).startsWith("UTF") ? configured : Charset.forName(declared, configured);
    }

    /** Advances to the next start tag and returns true, or to the next end tag or the end of the file. */
    boolean readNextChild() throws XMLStreamException {
        text.setLength(0);
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                charactersSinceTag = 0;
                return event == XMLStreamConstants.START_ELEMENT;
            }
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return false;
    }

    void skipElement() throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            depth += readNextChild() ? 1 : -1;
        }
    }

    /** The text between the current tag and the previous one. */
    String getText() {
        return text.toString();
    }

    String getElementName() {
        String name = findNameAttribute();
        return name == null ? xml.getLocalName() : name;
    }

    /** Whether the element describes a table, as in the exports of Access and mysqldump, and has no rows. */
    boolean isSchemaElement() {
        return XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(xml.getNamespaceURI())
                || xml.getLocalName().equals("table_structure");
    }

    boolean isSpreadsheetElement() {
        return "urn:schemas-microsoft-com:office:spreadsheet".equals(xml.getNamespaceURI());
    }

    boolean isNil() {
        String nil = xml.getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
        return "true".equals(nil) || "1".equals(nil);
    }

    /** Visits the name and value of each attribute that contains data. */
    void visitAttributes(BiConsumer<String, String> visitor) {
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            String name = xml.getAttributeLocalName(index);
            if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(xml.getAttributeNamespace(index))
                    && !(name.equals(NAME_ATTRIBUTE) && findNameAttribute() != null)) {
                visitor.accept(name, xml.getAttributeValue(index));
            }
        }
    }

    private @Nullable String findNameAttribute() {
        return xml.getAttributeCount() > 0 && GENERIC_ELEMENTS.contains(xml.getLocalName())
                ? xml.getAttributeValue(null, NAME_ATTRIBUTE)
                : null;
    }

    int getLineNumber() {
        return xml.getLocation().getLineNumber();
    }

    Failure createError(String problem) {
        return Failure.refused(file.name() + " " + problem);
    }
}
