package dvdw.warehouse;

import java.util.regex.Pattern;
import org.postgresql.Driver;

/** Makes URLs safe to show and to store. */
public final class UrlRedactor {
    private static final Pattern USER_INFO = Pattern.compile("://[^/?\\s]*@");
    private static final Pattern PARAMETERS = Pattern.compile("((?:jdbc:|\\w://)[^\\s?;]*)[?;]\\S+");

    private UrlRedactor() {}

    /** Whether the driver can use the URL. It has no {@code user:password@} form, and would log one as a bad host. */
    public static boolean isPostgres(String url) {
        return url.startsWith(getLocation(url)) && Driver.parseURL(url, null) != null;
    }

    /** Drops the user, the password and all parameters from each URL in the text, since any parameter may be secret. */
    public static String redactCredentials(String text) {
        return PARAMETERS.matcher(USER_INFO.matcher(text).replaceAll("://")).replaceAll("$1");
    }

    /** Redacts a single URL, whose password may contain spaces, slashes or an at sign. */
    public static String getLocation(String url) {
        int parametersIndex = url.replace(';', '?').indexOf('?');
        String baseUrl = parametersIndex < 0 ? url : url.substring(0, parametersIndex);
        return baseUrl.replaceFirst("://.*@", "://");
    }
}
