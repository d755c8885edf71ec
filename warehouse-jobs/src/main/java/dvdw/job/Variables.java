package dvdw.job;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One job's variables. Those imported from the environment are treated as secrets. */
final class Variables {
    static final Set<String> BUILT_IN = Set.of("job", "run", "home", "today", "yesterday", "failed_step", "error");

    /** Redacting a shorter value would also match ordinary words and numbers. */
    private static final int MIN_SECRET_LENGTH = 4;

    private final Map<String, String> environment;
    private final Map<String, String> imported = new HashMap<>();
    private final Map<String, String> values = new ConcurrentHashMap<>();

    Variables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** The mutable map that the job's settings reference, so that they see each update. */
    Map<String, String> values() {
        return values;
    }

    /** False if the environment has no such variable. */
    boolean importFromEnvironment(String name) {
        return imported.computeIfAbsent(name, environment::get) != null;
    }

    /** Discards the values that an earlier run has set. */
    void reset() {
        values.clear();
        values.putAll(imported);
    }

    /** Replaces each secret's value in {@code text} with its {@code ${name}}. */
    String redactSecrets(String text) {
        String redacted = text;
        for (var secret : imported.entrySet().stream()
                .filter(variable -> variable.getValue().length() >= MIN_SECRET_LENGTH)
                .sorted(Comparator.comparingInt(variable -> -variable.getValue().length()))
                .toList()) {
            redacted = redacted.replace(secret.getValue(), "${" + secret.getKey() + "}");
        }
        return redacted;
    }
}
