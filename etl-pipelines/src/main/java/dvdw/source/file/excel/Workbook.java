package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.parse.ErrorCells;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.util.Map;
import org.apache.poi.EmptyFileException;
import org.apache.poi.poifs.filesystem.FileMagic;

/** An .xls or .xlsx file. The format is detected from its content, not from its extension. */
public interface Workbook extends AutoCloseable {
    static Workbook open(ExportFile file) {
        try {
            return switch (FileMagic.valueOf(file.path().toFile())) {
                case OOXML -> XlsxWorkbook.open(file);
                case OLE2 -> XlsWorkbook.open(file);
                default -> throw createDamagedFileError(file);
            };
        } catch (EmptyFileException e) {
            throw createDamagedFileError(file);
        } catch (IOException e) {
            throw file.createReadError(e);
        }
    }

    /** By name, in the workbook's order. */
    Map<String, Grid> getSheets();

    boolean isHidden(String sheetName);

    @Override
    void close();

    /** The text of an error cell, in a form that {@link ErrorCells} recognizes even if the error's name is new. */
    static String normalizeError(String errorName) {
        return ErrorCells.isError(errorName) ? errorName : "#UNKNOWN!";
    }

    static Failure createDamagedFileError(ExportFile file) {
        return Failure.refused(
                file.name() + " is not an Excel workbook, is damaged, or has a password. Open it and save"
                        + " it again as .xlsx or CSV, or remove it from the export.");
    }

    static Failure createSizeLimitError(ExportFile file) {
        return Failure.refused(file.name() + " is too large. The limits are "
                + InputSizeLimits.MAX_UNCOMPRESSED_BYTES / InputSizeLimits.MEGABYTE + " MB for an uncompressed sheet, "
                + InputSizeLimits.MAX_SHARED_STRINGS_BYTES / InputSizeLimits.MEGABYTE + " MB for the shared strings, "
                + InputSizeLimits.MAX_PACKAGE_METADATA_BYTES / InputSizeLimits.MEGABYTE + " MB for a metadata part and "
                + InputSizeLimits.MAX_XLS_BYTES / InputSizeLimits.MEGABYTE + " MB for an .xls file. Save it as CSV.");
    }
}
