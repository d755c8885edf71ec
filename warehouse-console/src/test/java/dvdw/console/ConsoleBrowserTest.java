package dvdw.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dvdw.analytics.report.Browser;
import dvdw.api.rejects.RejectService;
import dvdw.extract.SourceTables;
import dvdw.job.Job;
import dvdw.job.JobRunner;
import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.Loader;
import dvdw.load.SourceRowBuilder;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;

/** End-to-end tests of the console in headless Chromium. */
class ConsoleBrowserTest {
    private static final String REVENUE = ".kpis > :first-child .value";
    private static final String STATUS_BADGE = ".subtitle .badge";

    private static ChromeDriver browser;
    private static ConsoleFixture sharedFixture;

    @BeforeAll
    static void startBrowser() {
        browser = Browser.start();
        sharedFixture = new ConsoleFixture().withSampleData();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
            sharedFixture.close();
        }
    }

    @AfterEach
    void assertNoBrowserErrorsOrInjectedMarkup() {
        assertThat(browser.manage().logs().get("browser").getAll())
                .extracting(LogEntry::getMessage)
                .isEmpty();
        assertThat(getTexts("img")).isEmpty();
    }

    /** Uses one script call, because the page may reload between two calls. */
    private static List<String> getTexts(String selector) {
        List<?> texts = (List<?>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(node => node.innerText ?? node.textContent)",
                selector);
        return texts.stream()
                .map(text -> text.toString().replaceAll("\\s+", " ").strip())
                .toList();
    }

    /** Retries while the page is loading or refreshing. */
    private static void awaitTexts(String selector, String... expected) {
        await().atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> assertThat(getTexts(selector)).containsExactly(expected));
    }

    private static void clickElement(String selector) {
        browser.findElement(By.cssSelector(selector)).click();
    }

    private static String toStepSelector(String name) {
        return "[data-step='" + name + "']";
    }

    @Test
    void filterFormSelectsReportMonthAndStore() {
        browser.get(sharedFixture.getUrl(""));
        awaitTexts(REVENUE, "12.00");
        awaitTexts("[name=month] option", "March 2024", "February 2024", "January 2024");
        awaitTexts("option:checked", "February 2024", "All stores");
        assertThat(getTexts(".chart svg")).isNotEmpty();

        clickElement("[name=store] [value='2']");
        clickElement(".filter-form button");
        awaitTexts(REVENUE, "5.00");
        awaitTexts("option:checked", "February 2024", "South " + ConsoleFixture.MARKUP);

        clickElement("[name=month] [value='2024-01']");
        clickElement("[name=store] [value='']");
        clickElement(".filter-form button");
        awaitTexts(REVENUE, "3.00");
        awaitTexts("h1", "January 2024");
    }

    @Test
    void extractNodeLinksToItsRejectedRows() {
        browser.get(sharedFixture.getUrl("runs"));
        clickElement("#runs a");
        awaitTexts(STATUS_BADGE, "published");
        awaitTexts(toStepSelector("extract payment") + " span:first-of-type", "5 → 4");
        awaitTexts(toStepSelector("fact_rental") + ".success span:first-of-type", "4 → 4");

        clickElement(toStepSelector("extract payment"));
        awaitTexts("#rejects td:first-child", "payment.csv payment, line 6");
        assertThat(getTexts("#rejects pre").getFirst()).contains(ConsoleFixture.MARKUP);
    }

    @Test
    void openRejectShowsAfterACleanLoadUntilItIsDismissed() {
        try (var fixture = new ConsoleFixture().withSampleData()) {
            fixture.warehouseFixture.load(SourceRowBuilder.payment(6, "2024-03-02", "1.00"));
            String caveat = "The figures lack source rows that could not be read: 1 in payment.";

            browser.get(fixture.getUrl(""));
            awaitTexts(REVENUE, "12.00");
            assertThat(getTexts(".caveats li")).anyMatch(text -> text.startsWith(caveat));
            browser.get(fixture.getUrl("quality"));
            awaitTexts("#open-rejects", "1 open reject");
            browser.get(fixture.getUrl("rejects?batch=1"));
            awaitTexts("#rejects td:nth-child(3)", "rejected open");

            new RejectService(fixture.warehouseFixture.warehouse()).dismissTable("payment", "ada", Clock.systemUTC());

            browser.get(fixture.getUrl("rejects?batch=1"));
            awaitTexts("#rejects td:nth-child(3)", "rejected dismissed by ada");
            browser.get(fixture.getUrl(""));
            awaitTexts(REVENUE, "12.00");
            assertThat(getTexts(".caveats li")).noneMatch(text -> text.startsWith(caveat));
        }
    }

    @Test
    void timelinePlotsRentalsWithinTheirVersionsInterval() {
        browser.get(sharedFixture.getUrl("people"));
        browser.findElement(By.name("find")).sendKeys("ADA\n");
        awaitTexts("main a", "Ada " + ConsoleFixture.MARKUP);
        clickElement("main a");

        awaitTexts(".version h4", "Version 1 1 rental", "Version 2 3 rentals · current");
        assertThat(getTexts(".version dl").get(1)).isEqualTo("membership tier basic → gold");
        awaitTexts("#rentals td:last-child", "2", "2", "2", "1");
        assertThat(browser.executeScript("""
                        return [...document.querySelectorAll('.plot i')].map(bar => {
                            const interval = bar.parentNode.querySelector('.interval').getBoundingClientRect();
                            const {x, height} = bar.getBoundingClientRect();
                            return interval.left < x && x < interval.right && height > 0;
                        })""")).isEqualTo(List.of(true, true, true, true));
    }

    @Test
    void employeeStoreChangeShowsBothStoreNames() {
        browser.get(sharedFixture.getUrl("employee?id=1"));

        assertThat(getTexts(".version dl").get(1)).isEqualTo("store North → South " + ConsoleFixture.MARKUP);
    }

    @Test
    void mobileViewportShowsRejectedRowAtFullWidth() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 844, "deviceScaleFactor", 1, "mobile", true));
        try {
            browser.get(sharedFixture.getUrl("rejects"));

            var row = browser.findElement(By.cssSelector("#rejects pre")).getRect();
            assertThat(row.getWidth()).isGreaterThan(280);
            assertThat(row.getX() + row.getWidth()).isLessThan(390);
        } finally {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void qualityTrendShowsRefusedBatch() {
        try (var fixture = new ConsoleFixture().withSampleData()) {
            List<SourceRowBuilder> zeroPayments = LongStream.range(100, 200)
                    .mapToObj(id -> SourceRowBuilder.payment(id, "2024-03-03", "0.00"))
                    .toList();
            assertThatThrownBy(() -> fixture.warehouseFixture.load(zeroPayments))
                    .isInstanceOf(Failure.class);

            browser.get(fixture.getUrl("quality"));
            awaitTexts("#trends th .success", "1");
            awaitTexts("#trends th .error", "2");
            awaitTexts("[data-check=zero_amounts] td:nth-child(2) .dot", "");

            clickElement("[data-check=zero_amounts] td:nth-child(3) .error");
            awaitTexts(STATUS_BADGE, "refused");
            awaitTexts(".node.error b", "check");
            awaitTexts(".node.inactive b", "watermarks", "publish");
            awaitTexts("#findings h3:has(.error)", "zero_amounts blocked");
        }
    }

    @Test
    void jobGraphHighlightsTraversedHops() throws IOException {
        try (var fixture = new ConsoleFixture()) {
            Path file = Files.writeString(
                    fixture.warehouseFixture.home().directory().resolve("import.yaml"), """
                    steps:
                      - {id: maybe, if: select false, log: Hello}
                      - {id: wait, wait: {for: never.csv, at_most: 1ms}, retries: 1, retry_delay: 1ms, on_failure: note}
                      - {id: load, load: inbox, on_success: end}
                      - {id: note, log: Nothing came, on_success: fail}
                    """);
            JobRunner.of(fixture.warehouseFixture.warehouse(), fixture.warehouseFixture.home())
                    .run(Job.read(file, Map.of(), Map.of()));

            browser.get(fixture.getUrl("runs"));
            clickElement("#runs a");
            awaitTexts(STATUS_BADGE, "failed");
            awaitTexts(
                    ".node span:first-of-type", "log · skipped", "wait · failed", "load · not run", "log · succeeded");
            awaitTexts("path.traversed title", "maybe skipped → wait", "wait failed → note", "note succeeded → fail");
            awaitTexts("#attempts .badge", "skipped", "failed", "failed", "succeeded");
        }
    }

    @Test
    void pagesShowProgressAndPreviousBatchDuringLoad() {
        var checkStepStarted = new CompletableFuture<Boolean>();
        var checkStepReleased = new CompletableFuture<Boolean>();
        LoadListener blockingListener = new LoadListener() {
            @Override
            public void onStepStart(String step) {
                if (step.equals("check")) {
                    checkStepStarted.complete(true);
                    checkStepReleased.join();
                }
            }
        };
        try (var fixture = new ConsoleFixture().withSampleData()) {
            fixture.warehouseFixture.writeExport(
                    List.of(SourceRowBuilder.payment(6, "2024-02-21", "100.00").with("rental_id", 3)));
            Loader defaultLoader = fixture.warehouseFixture.createLoader();
            var source = SourceSettings.ofLocation(
                    fixture.warehouseFixture.getExportDirectory().toString(), SourceTables.ALL, ZoneOffset.UTC);
            var load = CompletableFuture.runAsync(() -> new Loader(
                            defaultLoader.warehouse(),
                            defaultLoader.model(),
                            defaultLoader.settings(),
                            defaultLoader.clock(),
                            blockingListener)
                    .load(LoadRequest.of(List.of(source))));
            CompletableFuture.anyOf(checkStepStarted, load).join();

            browser.get(fixture.getUrl(""));
            awaitTexts(REVENUE, "12.00");
            Map.of("quality", "Quality", "rejects", "Rejected rows", "employee?id=1", "Bo", "runs", "Runs")
                    .forEach((page, title) -> {
                        browser.get(fixture.getUrl(page));
                        awaitTexts("h1", title);
                    });
            browser.get(fixture.getUrl("batch?id=2"));
            awaitTexts(STATUS_BADGE, "running");
            awaitTexts(".node.inactive", "check pending", "watermarks pending", "publish pending");

            checkStepReleased.complete(true);
            awaitTexts(STATUS_BADGE, "published");
            browser.get(fixture.getUrl(""));
            awaitTexts(REVENUE, "112.00");
            load.join();
        } finally {
            checkStepReleased.complete(true);
        }
    }
}
