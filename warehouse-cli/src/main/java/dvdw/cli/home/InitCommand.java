package dvdw.cli.home;

import dvdw.api.init.InitService;
import dvdw.api.init.MappingDraft;
import dvdw.api.init.ProfiledTable;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.job.JobTemplates;
import dvdw.source.profile.ColumnProfile;
import dvdw.warehouse.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = "Write a commented dvdw.yaml and the job templates, where they are missing.",
        footer = {"  dvdw init --home shop/", "  dvdw init --from transactions.xlsx --home shop/"})
public final class InitCommand extends WarehouseCommand {
    private static final List<String> PROFILE_COLUMNS =
            List.of("table", "column", "type", "rows", "null_ratio", "distinct", "is_candidate_key", "samples");

    @Option(
            names = "--from",
            paramLabel = "SOURCE",
            description = "Profile this file, directory or database, and write its mapping into dvdw.yaml.")
    private @Nullable String source;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of SOURCE's text files, such as GBK or windows-1252. Default: UTF-8.")
    private @Nullable Charset encoding;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        var service = new InitService(getHome());
        Optional<MappingDraft> draft = Optional.ofNullable(source)
                .map(location -> service.draftMapping(location, Optional.ofNullable(encoding)));
        draft.ifPresent(this::printProfile);
        Path settingsFile = getHome().getSettingsFile();
        boolean isCreated = service.createSettingsFile(draft, JobTemplates.readSettingsTemplate());
        List<Path> jobFiles = JobTemplates.writeTo(getHome());
        jobFiles.forEach(jobFile -> getErr().println("Wrote the job " + jobFile));
        if (draft.isPresent()) {
            printNextSteps(draft.get(), isCreated);
        } else if (isCreated) {
            getOut().println(settingsFile);
            getErr().println("Declare your sources in the new dvdw.yaml, then test them with `dvdw load --preview`.");
        } else if (jobFiles.isEmpty()) {
            throw Failure.usage(
                    settingsFile + " exists already, and was not changed. Edit it, or name another --home.");
        } else {
            getErr().println(settingsFile + " exists already, and was not changed.");
        }
    }

    private void printProfile(MappingDraft draft) {
        format.printRows(
                getOut(),
                PROFILE_COLUMNS,
                draft.tables().stream()
                        .flatMap(table -> table.columns().stream().map(column -> toRow(table, column)))
                        .toList());
        getOut().flush();
        draft.warnings().forEach(getErr()::println);
    }

    private static List<Object> toRow(ProfiledTable table, ColumnProfile column) {
        return List.of(
                table.name(),
                column.name(),
                column.type().name().toLowerCase(Locale.ROOT),
                table.rowCount(),
                BigDecimal.valueOf(column.nullRatio()).setScale(3, RoundingMode.UP),
                column.distinctCount(),
                column.isCandidateKey(),
                String.join(" | ", column.samples()));
    }

    private void printNextSteps(MappingDraft draft, boolean isCreated) {
        getErr().println(
                        isCreated
                                ? "Wrote the mapping to " + getHome().getSettingsFile()
                                : getHome().getSettingsFile()
                                        + " exists already, and was not changed. Add this mapping to it:\n\n"
                                        + draft.sourcesYaml());
        getErr().println((draft.openColumns().isEmpty()
                        ? "Review it"
                        : "Replace each TODO in it (" + String.join(", ", draft.openColumns()) + ")")
                + ", test it with `dvdw load --preview`, then run `dvdw load`.");
    }
}
