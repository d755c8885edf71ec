package dvdw.source.file.xml;

import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.XmlSupport;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.parse.AbsentCell;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The elements of one type as records. Attributes and child elements are columns, and nested ones have dotted names. */
record XmlRecords(ExportFile file, Charset encoding, ElementType document, ElementType type) implements RecordGrid {
    private static final int NO_COLUMN = -1;

    /** The column indexes of an element's text, attributes and children. */
    private record Binding(int textIndex, Map<String, Integer> attributes, Map<String, Binding> children) {}

    /** A generic {@code row} element takes the name of its parent. */
    @Override
    public String getName() {
        return type.getName().matches("(?i)row|record|item") && type.getDepth() > 1
                ? type.streamAncestors().findFirst().orElseThrow().getName()
                : type.getName();
    }

    @Override
    public List<String> getColumnNames() {
        List<String> names = new ArrayList<>();
        bindFields(type, "", NO_COLUMN, names);
        return names;
    }

    /** Appends the columns to {@code names}. A nested list is one column, so that it is reported as unused. */
    private static Binding bindFields(ElementType element, String prefix, int textIndex, List<String> names) {
        Binding binding = new Binding(textIndex, new HashMap<>(), new HashMap<>());
        for (String attribute : element.getAttributes()) {
            binding.attributes.put(attribute, addName(prefix + XmlSupport.decodeEscapes(attribute), names));
        }
        element.getChildren().forEach((key, child) -> {
            String name = prefix + child.getName();
            int index = child.isValue() || child.isRepeated() ? addName(name, names) : NO_COLUMN;
            binding.children.put(
                    key,
                    child.isRepeated() && !child.isValue()
                            ? new Binding(index, Map.of(), Map.of())
                            : bindFields(child, name + ".", index, names));
        });
        return binding;
    }

    /** An attribute and a child element with the same name are one column. */
    private static int addName(String name, List<String> names) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return names.indexOf(name);
    }

    @Override
    public void scanRecords(Projection projection, RecordVisitor visitor) {
        XmlCursor.readFile(file, encoding, cursor -> new Scan(cursor, projection, visitor).readChildren(document));
    }

    private final class Scan {
        private final XmlCursor cursor;
        private final RecordVisitor visitor;
        private final List<String> names = new ArrayList<>();
        private final Binding recordBinding = bindFields(type, "", NO_COLUMN, names);
        private final Set<ElementType> ancestors = type.streamAncestors().collect(Collectors.toSet());
        private final boolean[] isProjected = new boolean[names.size()];
        private @Nullable Object[] cells = new Object[0];
        private @Nullable String rejectReason;

        Scan(XmlCursor cursor, Projection projection, RecordVisitor visitor) {
            this.cursor = cursor;
            this.visitor = visitor;
            projection.indexes().forEach(index -> isProjected[index] = true);
        }

        /** Returns whether the scan should continue. */
        boolean readChildren(ElementType parent) throws XMLStreamException {
            boolean shouldContinue = true;
            while (shouldContinue && cursor.readNextChild()) {
                ElementType child = parent.getChildren().get(cursor.getElementName());
                if (child == null || cursor.isSchemaElement()) {
                    cursor.skipElement();
                } else if (child.equals(type)) {
                    shouldContinue = readRecord();
                } else if (ancestors.contains(child)) {
                    shouldContinue = readChildren(child);
                } else {
                    cursor.skipElement();
                }
            }
            return shouldContinue;
        }

        private boolean readRecord() throws XMLStreamException {
            int line = cursor.getLineNumber();
            cells = new Object[names.size()];
            Arrays.fill(cells, AbsentCell.INSTANCE);
            rejectReason = null;
            readElement(recordBinding);
            String reason = rejectReason;
            if (reason != null) {
                visitor.rejectRecord(line, reason);
                return true;
            }
            return visitor.acceptRecord(line, cells);
        }

        private void readElement(Binding binding) throws XMLStreamException {
            boolean isNil = cursor.isNil();
            boolean hasChildren = false;
            cursor.visitAttributes((name, value) -> setCell(binding.attributes.getOrDefault(name, NO_COLUMN), value));
            while (cursor.readNextChild()) {
                hasChildren = true;
                Binding child = binding.children.get(cursor.getElementName());
                if (child == null) {
                    cursor.skipElement();
                } else {
                    readElement(child);
                }
            }
            int index = binding.textIndex;
            if (index != NO_COLUMN && isProjected[index]) {
                if (hasChildren) {
                    rejectReason = "has child elements in its " + names.get(index);
                }
                setCell(index, isNil ? "" : cursor.getText());
            }
        }

        private void setCell(int index, String text) {
            if (index != NO_COLUMN && isProjected[index]) {
                String value = text.isBlank() ? null : text;
                if (!(cells[index] instanceof AbsentCell) && !Objects.equals(cells[index], value)) {
                    rejectReason = "has two values for " + names.get(index);
                }
                cells[index] = value;
            }
        }
    }
}
