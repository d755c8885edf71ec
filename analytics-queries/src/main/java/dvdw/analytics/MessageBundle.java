package dvdw.analytics;

import dvdw.warehouse.ClasspathResources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The messages of one language. Unlike {@code ResourceBundle}, it never falls back to the JVM's default locale. */
public final class MessageBundle {
    private final Properties messages = new Properties();
    private final String fileName;

    /** Reads {@code baseName_LANGUAGE.properties} from the package of {@code owner}. */
    public MessageBundle(Class<?> owner, String baseName, Language language) {
        fileName = baseName + "_" + language.code() + ".properties";
        try {
            messages.load(new StringReader(ClasspathResources.readText(owner, fileName)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean has(String key) {
        return messages.containsKey(key);
    }

    public String get(String key) {
        String message = messages.getProperty(key);
        if (message == null) {
            throw new IllegalArgumentException(fileName + " has no key " + key);
        }
        return message;
    }
}
