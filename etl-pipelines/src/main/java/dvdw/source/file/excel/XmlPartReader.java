package dvdw.source.file.excel;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.XmlSupport;
import java.nio.charset.Charset;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A pull parser for one part of an .xlsx file. It ignores namespaces, which differ in Strict OOXML. */
final class XmlPartReader {
    private final XMLStreamReader xml;
    private final ExportFile file;
    private final StringBuilder text = new StringBuilder();

    XmlPartReader(XMLStreamReader xml, ExportFile file) {
        this.xml = xml;
        this.file = file;
    }

    Charset getCharset() {
        return Charset.forName(xml.getEncoding());
    }

    /** Advances to the next start tag, at any depth, and returns its name; null at the end of the document. */
    @Nullable
    String readNextElement() throws XMLStreamException {
        return readNextElementWithin("");
    }

    /** Like {@link #readNextElement}, but returns null at the end tag of {@code parent}. */
    @Nullable
    String readNextElementWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return xml.getLocalName();
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent)) {
                break;
            }
        }
        return null;
    }

    /** Returns an empty string if the current element lacks the attribute. */
    String getAttribute(String name) {
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            if (xml.getAttributeLocalName(index).equals(name)) {
                return xml.getAttributeValue(index);
            }
        }
        return "";
    }

    /** Reads the text of the current value or rich text element, without phonetic runs. */
    String readText() throws XMLStreamException {
        text.setLength(0);
        boolean isText = xml.getLocalName().equals("v");
        boolean isPhonetic = false;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                boolean isStart = event == XMLStreamConstants.START_ELEMENT;
                depth += isStart ? 1 : -1;
                isPhonetic = xml.getLocalName().equals("rPh") ? isStart : isPhonetic;
                isText = isStart && !isPhonetic && xml.getLocalName().equals("t");
            } else if (isText && event != XMLStreamConstants.COMMENT && xml.hasText()) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
            if (text.length() > InputSizeLimits.MAX_ROW_CHARACTERS) {
                throw file.createRowLengthError();
            }
        }
        return XmlSupport.decodeEscapes(text.toString());
    }
}
