package dvdw.analytics;

import java.util.Locale;

/** The languages of the report and the metric dictionary. */
public enum Language {
    EN(Locale.UK),
    ZH(Locale.SIMPLIFIED_CHINESE);

    private final Locale locale;

    Language(Locale locale) {
        this.locale = locale;
    }

    public Locale getLocale() {
        return locale;
    }

    public String code() {
        return locale.getLanguage();
    }
}
