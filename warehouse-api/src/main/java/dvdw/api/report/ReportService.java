package dvdw.api.report;

import dvdw.analytics.AnalyticsSettings;
import dvdw.analytics.report.Report;
import dvdw.analytics.report.ReportRequest;
import dvdw.settings.Setting;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Computes and writes the owner's report, with the {@code report} and {@code analytics} sections of a settings file.
 */
public final class ReportService {
    private final Setting settingsFile;
    private final Consumer<String> onWarning;
    private final ReportRequest defaultRequest;

    /** @param onWarning receives a message if the analytics settings differ from the warehouse's and are not applied */
    public ReportService(Setting settingsFile, Consumer<String> onWarning) {
        this.settingsFile = settingsFile;
        this.onWarning = onWarning;
        this.defaultRequest = ReportRequest.from(settingsFile);
    }

    /** The last complete month of the whole business, in the configured language and currency, without contacts. */
    public ReportRequest getDefaultRequest() {
        return defaultRequest;
    }

    /** Stores the {@code analytics} section in the warehouse. A server calls this once, before {@link #readReport}. */
    public void applySettings(Warehouse warehouse) {
        AnalyticsSettings.applyIfWritable(settingsFile, warehouse, onWarning);
    }

    /** Computes a report from one snapshot, with the analytics settings that the warehouse has stored. */
    public static Report readReport(Warehouse warehouse, ReportRequest request) {
        return Report.read(warehouse, request);
    }

    /** Writes the page and the workbook to {@code outputDirectory}, by default to {@code reports} in {@code home}. */
    public ReportFiles writeReport(
            Warehouse warehouse, ReportRequest request, Home home, Optional<Path> outputDirectory) {
        applySettings(warehouse);
        Report report = readReport(warehouse, request);
        Path page = report.writeTo(outputDirectory
                .map(directory -> directory.toAbsolutePath().normalize())
                .orElseGet(() -> home.create().directory().resolve("reports")));
        return new ReportFiles(report.month(), page, page.resolveSibling(Report.WORKBOOK_FILE_NAME));
    }
}
