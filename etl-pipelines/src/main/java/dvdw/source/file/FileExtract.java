package dvdw.source.file;

import dvdw.source.config.TableSettings;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.RowReader;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.ReadPlan;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** The extract of one file or sheet. */
final class FileExtract implements Extract {
    private final TableFile tableFile;
    private final TableSettings settings;
    private final Consumer<String> warnings;
    private final ExtractSchema schema;

    /** @param exportParsers a live view of the parsers of all extracts of the source, for format inference */
    FileExtract(
            TableFile tableFile,
            TableSettings settings,
            Collection<ValueParser> exportParsers,
            Consumer<String> warnings) {
        this.tableFile = tableFile;
        this.settings = settings;
        this.warnings = warnings;
        RowReader reader = tableFile.reader();
        this.schema = reader.schema()
                .withValueParser(new ValueParser(
                        tableFile.name(),
                        settings.options().toValueFormat(),
                        reader.dayZero(),
                        new RowSampler(reader),
                        exportParsers));
    }

    @Override
    public String name() {
        return tableFile.name();
    }

    @Override
    public ExtractSchema schema() {
        return schema;
    }

    @Override
    public ExportLabel label() {
        return tableFile.label();
    }

    /** Includes the settings and the sheet name, because they decide which rows the same bytes yield. */
    @Override
    public Optional<String> digest() {
        ExportFile file = tableFile.file();
        String context =
                settings.formatForDigest() + name().substring(file.name().length());
        return Optional.of(file.getDigest() + "/" + UUID.nameUUIDFromBytes(context.getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public ReadPlan planRead(int maxSplitCount) {
        return ReadPlan.of(
                List.of(sink -> tableFile.reader().readRows(schema.project(sink), () -> true, warnings)),
                this::getCoverage);
    }

    private ReadCoverage getCoverage() {
        return settings.options().isSnapshot()
                ? new ReadCoverage.FullScan(settings.sourceName())
                : new ReadCoverage.Partial();
    }
}
