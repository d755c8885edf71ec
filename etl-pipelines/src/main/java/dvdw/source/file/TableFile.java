package dvdw.source.file;

import dvdw.model.SourceTable;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.export.RowReader;
import dvdw.source.spi.ExportLabel;
import java.util.Optional;

/**
 * A file or a sheet that contains the rows of one table.
 *
 * @param name the name in messages: the file name, followed by the sheet name if there is one
 * @param absentColumnWarning names the standard columns that its header lacks
 */
record TableFile(
        ExportFile file,
        String name,
        ParsedFileName parsedName,
        ExportLabel label,
        RowReader reader,
        Optional<String> absentColumnWarning) {
    SourceTable getTable() {
        return reader.schema().table();
    }
}
