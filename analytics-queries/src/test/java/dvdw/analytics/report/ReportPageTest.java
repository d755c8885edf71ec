package dvdw.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.analytics.IrregularDataSet;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

class ReportPageTest {
    private static ChromeDriver browser;
    private static String pageUrl;

    @BeforeAll
    static void openPage(@TempDir Path directory) {
        browser = Browser.start();
        pageUrl = Report.read(IrregularDataSet.FIXTURE.warehouse(), ReportRequest.LATEST)
                .writeTo(directory)
                .toUri()
                .toString();
        browser.manage().logs().get("performance");
        browser.get(pageUrl);
    }

    @AfterAll
    static void quitBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    private static List<WebElement> findAll(String selector) {
        return browser.findElements(By.cssSelector(selector));
    }

    private static String getText(String selector) {
        return browser.findElement(By.cssSelector(selector)).getDomProperty("textContent");
    }

    private static void click(String selector) {
        WebElement button = browser.findElement(By.cssSelector(selector));
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", button);
        button.click();
    }

    @Test
    void everyChartRendersWithoutErrorsOrNetworkRequests() {
        for (String chart : List.of(
                "trend",
                "categories",
                "lifecycle-flow",
                "cohorts",
                "segments",
                "store-turnover",
                "turnover",
                "staffing")) {
            assertThat(findAll("#" + chart + "-chart svg path")).as(chart).hasSizeGreaterThan(3);
            assertThat(getText("#" + chart + "-chart svg"))
                    .containsPattern("\\d")
                    .doesNotContain("NaN", "undefined");
        }
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(browser.manage().logs().get("performance").getAll())
                .extracting(LogEntry::getMessage)
                .filteredOn(event -> event.contains("\"Network.requestWillBeSent\""))
                .isNotEmpty()
                .allMatch(event -> event.contains("\"url\":\"" + pageUrl + "\"") || event.contains("\"url\":\"data:"));
    }

    @Test
    void sourceTextIsEscapedInTablesChartsAndTooltips() {
        WebElement bar = findAll("#store-turnover-chart svg text").stream()
                .filter(label -> label.getText().equals(IrregularDataSet.MARKUP_STORE))
                .findFirst()
                .orElseThrow();
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", bar);
        new Actions(browser).moveToElement(bar).moveByOffset(90, 0).perform();

        assertThat(getText("#store-turnover-chart .chart > div:last-child"))
                .contains(IrregularDataSet.MARKUP_STORE, "Turnover");
        assertThat(getText("#popularity")).contains(IrregularDataSet.MARKUP_TITLE, IrregularDataSet.FORMULA_TITLE);
        assertThat(findAll("img, i, td b")).isEmpty();
    }

    @Test
    void tableExpandsAndSortsByValue() {
        click("#popularity .more");
        click("#popularity th:nth-child(3) button");
        click("#popularity th:nth-child(3) button");

        assertThat(findAll("#popularity td:nth-child(3)").stream().map(cell -> Double.valueOf(cell.getText())))
                .hasSize(13)
                .isSortedAccordingTo(Comparator.naturalOrder());
    }

    @Test
    void printedCollapsedTableHasTruncationNote() {
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        Object note = browser.executeScript(
                "return getComputedStyle(document.querySelector('#trend table'), '::after').content");
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));

        assertThat(note).asString().contains("Only the first rows");
    }

    @Test
    void everyLinkHasTargetInPage() {
        assertThat(browser.executeScript(
                        "return [...document.links].filter(link => !document.querySelector(link.hash))"))
                .isEqualTo(List.of());
        assertThat(findAll("#staff a[href='#about-staff']")).hasSize(1);
    }

    @Test
    void mobileLayoutHasNoHorizontalOverflow() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", true));
        Object width = browser.executeScript("return document.documentElement.scrollWidth");
        Object overflowWidths = browser.executeScript("""
                return [...document.querySelectorAll('#churn-risk .scroll, #transfers .scroll, #overdue .scroll')]
                    .map(table => table.scrollWidth - table.clientWidth)
                """);
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());

        assertThat(width).isEqualTo(360L);
        assertThat(overflowWidths)
                .as("the recommendation tables show every column")
                .isEqualTo(List.of(0L, 0L, 0L));
    }
}
