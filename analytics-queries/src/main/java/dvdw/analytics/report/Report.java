package dvdw.analytics.report;

import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Warehouse;
import gg.jte.Content;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.YearMonth;
import java.util.concurrent.CompletableFuture;

/** The owner's report on one month. Its page and its workbook show the same data, from one published batch. */
public final class Report {
    public static final String PAGE_FILE_NAME = "report.html";
    public static final String WORKBOOK_FILE_NAME = "report.xlsx";

    private final ReportData data;
    private final ReportLocalizer localizer;
    private final Summary summary;

    private Report(ReportData data) {
        this.data = data;
        this.localizer = new ReportLocalizer(data.scope().request());
        this.summary = new SummaryBuilder(data, localizer).build();
    }

    public static Report read(Warehouse warehouse, ReportRequest request) {
        return new Report(ReportData.read(warehouse, request));
    }

    public YearMonth month() {
        return data.scope().month();
    }

    public Summary summary() {
        return summary;
    }

    /** The page as one file that needs no network. */
    public String renderHtml() {
        return renderHtml(output -> {});
    }

    /** The page with {@code controls}, the caller's markup, in its header. */
    public String renderHtml(Content controls) {
        return new ReportViewModel(
                        localizer,
                        summary,
                        new ReportLayout(data, localizer).buildSections(),
                        data.createDictionary().listEntries(),
                        controls)
                .render();
    }

    public void writeWorkbook(OutputStream out) throws IOException {
        ReportWorkbook.write(data, localizer, summary, out);
    }

    /** Writes {@link #PAGE_FILE_NAME} and {@link #WORKBOOK_FILE_NAME}, and returns the page's path. A failure leaves no partial file. */
    public Path writeTo(Path outputDirectory) {
        try {
            Files.createDirectories(outputDirectory);
            CompletableFuture<String> page = CompletableFuture.supplyAsync(this::renderHtml);
            replaceAtomically(outputDirectory.resolve(WORKBOOK_FILE_NAME), this::writeWorkbook);
            replaceAtomically(
                    outputDirectory.resolve(PAGE_FILE_NAME),
                    out -> out.write(page.join().getBytes(StandardCharsets.UTF_8)));
            return outputDirectory.resolve(PAGE_FILE_NAME);
        } catch (IOException e) {
            throw Failure.failed(
                            "The report could not be written to " + outputDirectory + " (" + e + "). Close "
                                    + WORKBOOK_FILE_NAME + " if it is open.",
                            e)
                    .withRemedy("If the directory is not writable, choose another", Parameter.OUTPUT_PATH);
        }
    }

    private interface ContentWriter {
        void writeTo(OutputStream out) throws IOException;
    }

    private static void replaceAtomically(Path file, ContentWriter writer) throws IOException {
        Path partialFile = FilePermissions.createPartialFile(file);
        try {
            try (OutputStream out = Files.newOutputStream(partialFile)) {
                writer.writeTo(out);
            }
            Files.move(partialFile, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partialFile);
        }
    }
}
