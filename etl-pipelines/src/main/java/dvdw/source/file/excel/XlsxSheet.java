package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.parse.ErrorCells;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberInput;

/** One sheet of an .xlsx workbook. A formula cell yields its saved result. */
final class XlsxSheet implements Grid {
    private static final int MAX_COLUMN_COUNT = 16_384;

    private final XlsxWorkbook workbook;
    private final PackagePart part;
    private @Nullable MergedCells mergedCells;

    XlsxSheet(XlsxWorkbook workbook, PackagePart part) {
        this.workbook = workbook;
        this.part = part;
    }

    @Override
    public LocalDate dayZero() {
        return workbook.dayZero();
    }

    @Override
    public void scan(Visitor visitor) {
        SharedStrings sharedStrings = workbook.getSharedStrings();
        workbook.parsePart(part, InputSizeLimits.MAX_UNCOMPRESSED_BYTES, xml -> {
            Charset charset = xml.getCharset();
            Visitor fillingVisitor = MergedCells.fillDown(visitor, () -> getMergedCells(charset));
            long line = 0;
            for (String element = xml.readNextElement(); element != null; element = xml.readNextElement()) {
                if (element.equals("row")) {
                    line = parseLongAttribute(xml.getAttribute("r"), line + 1);
                    if (!fillingVisitor.row(line, readRow(xml, sharedStrings))) {
                        return;
                    }
                }
            }
        });
    }

    private synchronized MergedCells getMergedCells(Charset charset) {
        if (mergedCells == null) {
            mergedCells = workbook.readMergedCells(part, charset);
        }
        return mergedCells;
    }

    private @Nullable String[] readRow(XmlPartReader xml, SharedStrings sharedStrings) throws XMLStreamException {
        List<@Nullable String> cells = new ArrayList<>();
        int column = 0;
        for (String element = xml.readNextElementWithin("row");
                element != null;
                element = xml.readNextElementWithin("row")) {
            if (element.equals("c")) {
                column = parseColumnNumber(xml.getAttribute("r"), column + 1);
                String value = readCell(xml, sharedStrings);
                if (value != null) {
                    while (cells.size() < column) {
                        cells.add(null);
                    }
                    cells.set(column - 1, value);
                }
            }
        }
        return cells.toArray(new String[0]);
    }

    private @Nullable String readCell(XmlPartReader xml, SharedStrings sharedStrings) throws XMLStreamException {
        String type = xml.getAttribute("t");
        String style = xml.getAttribute("s");
        boolean isFormula = false;
        String savedValue = null;
        for (String element = xml.readNextElementWithin("c");
                element != null;
                element = xml.readNextElementWithin("c")) {
            isFormula |= element.equals("f");
            if (element.equals("v") || element.equals("is")) {
                savedValue = xml.readText();
            }
        }
        if (isFormula && isPlaceholder(type, savedValue)) {
            return ErrorCells.NO_SAVED_VALUE;
        }
        if (savedValue == null || savedValue.isEmpty()) {
            return null;
        }
        try {
            return switch (type) {
                case "s" -> sharedStrings.get(Integer.parseInt(savedValue));
                case "b" -> Boolean.toString(savedValue.equals("1") || savedValue.equals("true"));
                case "", "n" ->
                    workbook.getFormat((int) parseLongAttribute(style, 0))
                            .formatNumber(parseNumber(savedValue), dayZero());
                case "d" -> CellFormat.normalizeIsoDate(savedValue);
                case "e" -> Workbook.normalizeError(savedValue);
                default -> savedValue;
            };
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw workbook.createDamagedFileError();
        }
    }

    /** Jackson's fast parser gives the same result as the JDK's, which is the slowest step after parsing the XML. */
    private static double parseNumber(String text) {
        return NumberInput.parseDouble(text, /* useFastParser= */ true);
    }

    /** A program that does not calculate formulas saves no result, or saves 0 and requests a calculation on load. */
    private boolean isPlaceholder(String type, @Nullable String result) {
        return result == null
                || (result.isEmpty() && !type.equals("str"))
                || (workbook.needsCalculation() && result.equals("0") && (type.isEmpty() || type.equals("n")));
    }

    /** The column number, from 1, of a cell reference such as {@code AB12}. */
    private int parseColumnNumber(String reference, int defaultValue) {
        int column = 0;
        for (int index = 0;
                index < reference.length() && reference.charAt(index) >= 'A' && column <= MAX_COLUMN_COUNT;
                index++) {
            column = column * 26 + reference.charAt(index) - 'A' + 1;
        }
        if (Math.max(column, defaultValue) > MAX_COLUMN_COUNT) {
            throw workbook.createDamagedFileError();
        }
        return column == 0 ? defaultValue : column;
    }

    private long parseLongAttribute(String attribute, long defaultValue) {
        try {
            return attribute.isEmpty() ? defaultValue : Long.parseLong(attribute);
        } catch (NumberFormatException e) {
            throw workbook.createDamagedFileError();
        }
    }
}
