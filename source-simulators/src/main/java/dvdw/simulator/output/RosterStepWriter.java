package dvdw.simulator.output;

import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.scenario.SimulationStep;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** Writes the roster: a workbook each Monday with the current rows. The first contains all changes up to its date. */
final class RosterStepWriter implements StepWriter {
    static final List<SakilaTable> TABLES = List.of(SakilaTable.STAFF, SakilaTable.STORE);

    private final Path directory;
    private final SimulationStep step;
    private final List<SourceRecord> rows = new ArrayList<>();

    RosterStepWriter(Path directory, SimulationStep step) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.step = step;
    }

    @Override
    public void replayRow(SourceRecord row) {
        rows.add(row);
    }

    @Override
    public void putRow(SourceRecord row) {
        rows.add(row);
    }

    @Override
    public void finish() throws IOException {
        if (step.isFirst()) {
            WorkbookWriter.writeWorkbook(getFile(step.getLastDate().with(DayOfWeek.MONDAY)), rows);
            return;
        }
        for (int day = step.firstDay(); day < step.getEndDay(); day++) {
            if (SimulationCalendar.getDayOfWeek(day) == DayOfWeek.MONDAY) {
                WorkbookWriter.writeWorkbook(getFile(SimulationCalendar.toDate(day)), getCurrentRows(day));
            }
        }
    }

    private Path getFile(LocalDate monday) {
        return directory.resolve("roster_" + monday + ".xlsx");
    }

    private List<SourceRecord> getCurrentRows(int day) {
        List<SourceRecord> currentRows = new ArrayList<>();
        for (SakilaTable table : TABLES) {
            Map<Integer, SourceRecord> latest = new TreeMap<>();
            rows.stream()
                    .filter(row -> row.table() == table && SimulationCalendar.toDay(row.updatedAt()) <= day)
                    .forEach(row -> latest.put(row.id(), row));
            currentRows.addAll(latest.values());
        }
        return currentRows;
    }

    /** A separate class, so that POI is loaded only in a step that has a Monday. */
    private static final class WorkbookWriter {
        private static final int COLUMN_WIDTH = 20;

        static void writeWorkbook(Path file, Collection<SourceRecord> rows) throws IOException {
            try (var workbook = new XSSFWorkbook();
                    OutputStream out = Files.newOutputStream(file)) {
                CellStyle timeStyle = workbook.createCellStyle();
                timeStyle.setDataFormat(workbook.createDataFormat().getFormat("yyyy-mm-dd hh:mm:ss"));
                for (SakilaTable table : TABLES) {
                    Sheet sheet = workbook.createSheet(table.toString());
                    sheet.setDefaultColumnWidth(COLUMN_WIDTH);
                    appendRow(sheet, table.getColumns(), timeStyle);
                    rows.stream()
                            .filter(row -> row.table() == table)
                            .forEach(row -> appendRow(sheet, row.getValues(), timeStyle));
                }
                workbook.write(out);
            }
        }

        private static void appendRow(Sheet sheet, List<? extends @Nullable Object> values, CellStyle timeStyle) {
            var sheetRow = sheet.createRow(sheet.getLastRowNum() + 1);
            for (int column = 0; column < values.size(); column++) {
                Object value = values.get(column);
                Cell cell = sheetRow.createCell(column);
                switch (value) {
                    case Integer number -> cell.setCellValue(number.doubleValue());
                    case Boolean booleanValue -> cell.setCellValue(booleanValue);
                    case LocalDateTime time -> {
                        cell.setCellValue(time);
                        cell.setCellStyle(timeStyle);
                    }
                    case null, default -> cell.setCellValue(SourceRecord.formatValue(value));
                }
            }
        }
    }
}
