package dvdw.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class NonUtf8PathTest {
    /** Java cannot name the Latin-1 directory, so it gets a symbolic link. PostgreSQL resolves that to the real path. */
    private static final String SCRIPT = """
            set -e
            user_home=$(printf 'Bj\\366rn')
            mkdir -p "$user_home/.cache/dvdw"
            cp -R "$1" "$user_home/.cache/dvdw"
            ln -s "$user_home" link
            trap 'rm -rf "$user_home"' EXIT
            "$2/bin/java" -Duser.home="$PWD/link" -cp "$3" "$4" server
            """;

    @Test
    void binariesUnderANonUtf8PathCreateUtf8Databases(@TempDir Path directory) throws Exception {
        Process process = new ProcessBuilder(
                        "sh",
                        "-c",
                        SCRIPT,
                        "sh",
                        PostgresBinaries.unpack(directory).directory().toString(),
                        System.getProperty("java.home"),
                        System.getProperty("java.class.path"),
                        EncodingPrinter.class.getName())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .endsWith("encodings=UTF8 unicode_case=true\n");
        assertThat(process.waitFor()).isZero();
    }

    static final class EncodingPrinter {
        public static void main(String[] arguments) throws SQLException {
            try (var server = EmbeddedServer.open(Path.of(arguments[0]));
                    var connection = DriverManager.getConnection(server.ensureDatabase("shop"));
                    var rows = connection.createStatement().executeQuery("""
                            select 'encodings=' || string_agg(distinct pg_encoding_to_char(encoding), ',')
                                || ' unicode_case=' || (upper('é') = 'É')
                            from pg_database""")) {
                rows.next();
                System.out.println(rows.getString(1));
            }
        }
    }
}
