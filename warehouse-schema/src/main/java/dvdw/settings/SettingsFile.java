package dvdw.settings;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Opens YAML files as trees of {@link Setting}s. */
public final class SettingsFile {
    private SettingsFile() {}

    /** A home's {@code dvdw.yaml}. With no such file, every setting is absent. */
    public static Setting of(Home home, Map<String, String> variables) {
        Path file = home.getSettingsFile();
        Setting root = Files.exists(file) ? read(file, variables) : new Setting(file, variables, "", 1, null);
        return root.allowing("timezone", "sources", "load", "checks", "mail", "logging", "analytics", "report");
    }

    public static Setting read(Path file, Map<String, String> variables) {
        try (InputStream in = Files.newInputStream(file)) {
            var root = new Compose(LoadSettings.builder().build()).composeInputStream(in);
            return new Setting(file, variables, "", 1, root.orElse(null));
        } catch (MarkedYamlEngineException e) {
            // The parser's own message quotes the line, which may contain a password.
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1);
            throw Failure.usage(file + ", line " + line + ": this is not valid YAML (" + e.getProblem()
                    + "). Indent with spaces, and quote values that contain \": \" or start with a special character.");
        } catch (IOException | YamlEngineException e) {
            throw Failure.usage(file + " could not be read (" + e.getMessage() + "). It must be UTF-8 text.");
        }
    }
}
