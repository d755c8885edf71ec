package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.XmlSupport;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.jspecify.annotations.Nullable;

/**
 * An .xlsx workbook, streamed from the parts that POI locates. Only its shared strings are kept in memory. POI's
 * {@code XSSFReader} with its sheet handler takes 2.7 times as long.
 */
final class XlsxWorkbook implements Workbook {
    @FunctionalInterface
    interface PartHandler {
        void handlePart(XmlPartReader xml) throws XMLStreamException;
    }

    private static final XMLInputFactory XML_FACTORY = XmlSupport.createInputFactory();

    private final ExportFile file;
    private final XlsxArchive archive;
    private final Map<String, Grid> sheets = new LinkedHashMap<>();
    private final Set<String> hiddenSheetNames = new HashSet<>();
    private final List<CellFormat> formats = new ArrayList<>();
    private boolean uses1904DateSystem;
    private boolean needsCalculation;
    private @Nullable PackagePart sharedStringsPart;

    /** A soft reference, so that only the workbooks being read occupy the heap. */
    private SoftReference<SharedStrings> sharedStrings = new SoftReference<>(null);

    private XlsxWorkbook(ExportFile file, XlsxArchive archive) {
        this.file = file;
        this.archive = archive;
    }

    static Workbook open(ExportFile file) {
        XlsxWorkbook workbook = null;
        try {
            workbook = new XlsxWorkbook(file, new XlsxArchive(file));
            workbook.readStructure(OPCPackage.open(workbook.archive));
            return workbook;
        } catch (IOException | InvalidFormatException | RuntimeException e) {
            if (workbook != null) {
                workbook.close();
            }
            // POI wraps the failure that XlsxArchive throws for an oversized part.
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof Failure failure) {
                    throw failure;
                }
            }
            throw Workbook.createDamagedFileError(file);
        }
    }

    private void readStructure(OPCPackage parts) throws InvalidFormatException {
        PackagePart workbookPart = null;
        for (PackageRelationship relationship : parts.getRelationships()) {
            if (relationship.getRelationshipType().endsWith("/officeDocument")) {
                workbookPart = parts.getPart(relationship);
            }
        }
        if (workbookPart == null) {
            throw Workbook.createDamagedFileError(file);
        }
        Map<String, PackagePart> sheetPartsById = new HashMap<>();
        for (PackageRelationship relationship : workbookPart.getRelationships()) {
            String type = relationship.getRelationshipType();
            if (type.endsWith("/worksheet")) {
                sheetPartsById.put(relationship.getId(), workbookPart.getRelatedPart(relationship));
            } else if (type.endsWith("/sharedStrings")) {
                sharedStringsPart = workbookPart.getRelatedPart(relationship);
            } else if (type.endsWith("/styles")) {
                parsePart(
                        workbookPart.getRelatedPart(relationship),
                        InputSizeLimits.MAX_SHARED_STRINGS_BYTES,
                        this::readFormats);
            }
        }
        parsePart(workbookPart, InputSizeLimits.MAX_SHARED_STRINGS_BYTES, xml -> {
            for (String element = xml.readNextElement(); element != null; element = xml.readNextElement()) {
                switch (element) {
                    case "sheet" -> addSheet(xml, sheetPartsById.get(xml.getAttribute("id")));
                    // An extension list may contain a second element of this name.
                    case "workbookPr" -> uses1904DateSystem |= isTrue(xml.getAttribute("date1904"));
                    case "calcPr" -> needsCalculation = isTrue(xml.getAttribute("fullCalcOnLoad"));
                    default -> {}
                }
            }
        });
    }

    /** @param part null for a sheet without cells, such as a chart sheet */
    private void addSheet(XmlPartReader xml, @Nullable PackagePart part) {
        if (part != null) {
            sheets.put(xml.getAttribute("name"), new XlsxSheet(this, part));
            if (xml.getAttribute("state").matches("hidden|veryHidden")) {
                hiddenSheetNames.add(xml.getAttribute("name"));
            }
        }
    }

    private static boolean isTrue(String attribute) {
        return attribute.matches("1|true");
    }

    private void readFormats(XmlPartReader xml) throws XMLStreamException {
        Map<String, String> formatCodes = new HashMap<>();
        boolean isInCellFormats = false;
        for (String element = xml.readNextElement(); element != null; element = xml.readNextElement()) {
            String id = xml.getAttribute("numFmtId");
            switch (element) {
                case "numFmt" -> formatCodes.putIfAbsent(id, xml.getAttribute("formatCode"));
                case "cellXfs" -> isInCellFormats = true;
                case "cellStyleXfs" -> isInCellFormats = false;
                case "xf" -> {
                    if (isInCellFormats) {
                        formats.add(CellFormat.of(id.isEmpty() ? 0 : Integer.parseInt(id), formatCodes.get(id)));
                    }
                }
                default -> {}
            }
        }
    }

    synchronized SharedStrings getSharedStrings() {
        SharedStrings cached = sharedStrings.get();
        if (cached != null) {
            return cached;
        }
        SharedStrings strings = new SharedStrings();
        if (sharedStringsPart != null) {
            parsePart(sharedStringsPart, InputSizeLimits.MAX_SHARED_STRINGS_BYTES, xml -> {
                for (String element = xml.readNextElement(); element != null; element = xml.readNextElement()) {
                    if (element.equals("si")) {
                        strings.add(xml.readText());
                    }
                }
            });
        }
        sharedStrings = new SoftReference<>(strings);
        return strings;
    }

    CellFormat getFormat(int styleIndex) {
        return styleIndex < formats.size() ? formats.get(styleIndex) : CellFormat.GENERAL;
    }

    LocalDate dayZero() {
        return CellFormat.getDayZero(uses1904DateSystem);
    }

    boolean needsCalculation() {
        return needsCalculation;
    }

    Failure createDamagedFileError() {
        return Workbook.createDamagedFileError(file);
    }

    void parsePart(PackagePart part, long maxBytes, PartHandler handler) {
        try (InputStream in = archive.openPart(part, maxBytes)) {
            handler.handlePart(new XmlPartReader(createParser(in), file));
        } catch (IOException | XMLStreamException e) {
            throw createDamagedFileError();
        }
    }

    MergedCells readMergedCells(PackagePart sheet, Charset charset) {
        try (InputStream in = archive.openPart(sheet, InputSizeLimits.MAX_UNCOMPRESSED_BYTES)) {
            return XlsxMergeScanner.scanSheet(in, charset, file);
        } catch (IOException e) {
            throw createDamagedFileError();
        }
    }

    private static synchronized XMLStreamReader createParser(InputStream in) throws XMLStreamException {
        return XML_FACTORY.createXMLStreamReader(in);
    }

    @Override
    public Map<String, Grid> getSheets() {
        return sheets;
    }

    @Override
    public boolean isHidden(String sheetName) {
        return hiddenSheetNames.contains(sheetName);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(archive);
    }
}
