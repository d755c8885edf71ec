package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.settings.SettingsFile;
import dvdw.source.config.SourceSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceCommandsTest {
    @TempDir
    Path home;

    @TempDir
    Path export;

    private CliRunner cli;

    @BeforeEach
    void createCliRunner() {
        cli = CliRunner.withNewWarehouse(home);
    }

    @Test
    void initWritesExamplesThatAreValidAndNeverOverwrites() throws IOException {
        cli.runSuccessfully("init");
        assertThat(cli.runCommand("load").err()).contains("Name a SOURCE");

        Path file = home.resolve("dvdw.yaml");
        String withExamples = Files.readString(file).replaceAll("(?m)^  # ", "  ");
        Files.writeString(file, withExamples);
        var section = SettingsFile.read(file, Map.of("POS_PASSWORD", "a", "CRM_TOKEN", "b"))
                .get("sources");
        assertThat(SourceSettings.parseDeclared(section, SourceTables.ALL, ZoneOffset.UTC))
                .extracting(source -> source.name() + " " + source.kind())
                .containsExactly("pos DATABASE", "customers API", "catalogue FILES");

        assertThat(cli.runCommand("init").exitCode()).isEqualTo(2);
        assertThat(file).hasContent(withExamples);
    }

    @Test
    void optionNamedByARefusalResolvesIt() throws IOException {
        Files.writeString(
                export.resolve("actor.csv"),
                "actor_id,first_name,last_name,last_update\n1,龙,成,03/06/2005\n",
                Charset.forName("GBK"));

        assertThat(cli.runCommand("load", export).err()).contains("--encoding");
        CliRunner.CommandResult ambiguousDateResult = cli.runCommand("load", export, "--encoding", "GBK");
        assertThat(ambiguousDateResult.exitCode()).isEqualTo(3);
        assertThat(ambiguousDateResult.err()).contains("--date-order");

        cli.runSuccessfully("load", export, "--encoding", "GBK", "--date-order", "day-first");
        assertThat(cli.fetchCsvRows("select last_name, last_update::date from staging.actor"))
                .containsExactly("成,2005-06-03");
    }

    @Test
    void previewUsesTheSettingsOfADeclaredLocationAndLoadsNothing() throws IOException {
        Files.writeString(export.resolve("staff.tsv"), "1\t2.0\tsesame\tmaybe\n2\t1\tsesame\tY\n");
        Files.writeString(home.resolve("dvdw.yaml"), """
                sources:
                  pos: {location: "${NOT_SET}", tables: rental}
                  roster: {location: '%s', tables: {staff: {header: [staff_id, store_id, password, active]}}}
                """.formatted(export));

        String preview = cli.runSuccessfully("load", export, "--preview", "--format", "csv");

        assertThat(preview.lines())
                .containsExactly(
                        "table,place,column,values,unreadable,written,read_as",
                        "staff,staff.tsv,staff_id,2,0,1,1",
                        "staff,staff.tsv,store_id,2,0,2.0,2",
                        "staff,staff.tsv,active,1,1,maybe,(is neither true nor false)");
        assertThat(cli.runSuccessfully("load", "roster", "--preview", "--format", "csv"))
                .isEqualTo(preview);
        assertThat(cli.fetchCsvRows("select count(*) from etl.batch")).containsExactly("0");
    }
}
