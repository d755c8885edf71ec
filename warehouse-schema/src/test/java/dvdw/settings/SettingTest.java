package dvdw.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingTest {
    @TempDir
    Path directory;

    @Test
    void readsTypedValuesAndVariables() throws IOException {
        Setting load = parseYaml("\uFEFFload:\r\n  overlap: 10m\r\n  token: a-${SECRET}\r\n  path: in/box\r\n")
                .get("load");

        assertThat(load.get("overlap").duration()).contains(Duration.ofMinutes(10));
        assertThat(load.get("token").text()).contains("a-$1\\x");
        assertThat(load.get("path").path()).contains(directory.resolve("in/box"));
        assertThat(load.get("absent").get("below").getNonNegativeInt()).isEmpty();
    }

    @Test
    void unknownOrDuplicateKeyIsReportedWithItsLineNumber() throws IOException {
        Setting misspelt = parseYaml("load:\n  overlap: 5m\n  overlpa: 6m\n").get("load");
        Setting duplicated = parseYaml("timezone: UTC\ntimezone: Asia/Tokyo\n");

        assertThatThrownBy(() -> misspelt.allowing("overlap"))
                .hasMessageContaining("line 3: load.overlpa is not a setting. Valid keys: overlap");
        assertThatThrownBy(() -> duplicated.get("timezone"))
                .hasMessageContaining("line 2: timezone is a duplicate key");
    }

    @Test
    void errorMessagesNeverIncludeAValue() throws IOException {
        Setting settings = parseYaml("rows: ${SECRET}\ntoken: ${UNSET}\nzone: '+08:00'\n");

        assertThatThrownBy(() -> settings.get("rows").getNonNegativeInt())
                .hasMessageEndingWith("line 1: rows must be an integer, 0 or more.");
        assertThatThrownBy(() -> settings.get("token").text()).hasMessageContaining("variable UNSET");
        assertThatThrownBy(() -> settings.get("zone").zone()).hasMessageContaining("name of a time zone");
        assertThatThrownBy(() -> parseYaml("a: 1\npassword: hunter2: x\n"))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2");
    }

    private Setting parseYaml(String yaml) throws IOException {
        return SettingsFile.read(Files.writeString(directory.resolve("dvdw.yaml"), yaml), Map.of("SECRET", "$1\\x"));
    }
}
