package dvdw.analytics.report;

import dvdw.analytics.MetricDictionary;
import dvdw.warehouse.ClasspathResources;
import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;

/**
 * The model of the template {@code report/page.jte}.
 *
 * @param controls the caller's markup for the page header, such as a month selector
 */
public record ReportViewModel(
        ReportLocalizer localizer,
        Summary summary,
        List<Panel.Section> sections,
        List<MetricDictionary.Entry> dictionary,
        Content controls) {
    private static final String ECHARTS_RESOURCE = "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.min.js";

    String render() {
        var output = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html).render("report/page.jte", Map.of("page", this), output);
        return output.toString();
    }

    public String readStyles() {
        return ClasspathResources.readText(ReportViewModel.class, "page.css")
                + ClasspathResources.readText(ReportViewModel.class, "small-and-print.css");
    }

    public List<String> readScripts() {
        return List.of(
                ClasspathResources.readText(ReportViewModel.class, ECHARTS_RESOURCE),
                ClasspathResources.readText(ReportViewModel.class, "charts.js"),
                ClasspathResources.readText(ReportViewModel.class, "tables.js"));
    }
}
