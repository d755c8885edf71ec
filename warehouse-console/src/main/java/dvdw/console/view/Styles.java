package dvdw.console.view;

import dvdw.analytics.report.Report;
import dvdw.warehouse.ClasspathResources;

/** The style sheets. The console extends the report's, for a consistent appearance. */
public final class Styles {
    /** For the tabs and the filter form, which the console also inserts into the report. */
    public static final String CONTROLS = ClasspathResources.readText(Styles.class, "controls.css");

    public static final String ALL = ClasspathResources.readText(Report.class, "page.css")
            + ClasspathResources.readText(Report.class, "small-and-print.css")
            + CONTROLS
            + ClasspathResources.readText(Styles.class, "console.css");

    private Styles() {}
}
