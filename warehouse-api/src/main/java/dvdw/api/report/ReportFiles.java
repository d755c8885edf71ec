package dvdw.api.report;

import java.nio.file.Path;
import java.time.YearMonth;

/** The files of a written report, and the month that it covers. */
public record ReportFiles(YearMonth month, Path page, Path workbook) {}
