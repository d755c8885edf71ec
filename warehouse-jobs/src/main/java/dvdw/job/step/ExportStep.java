package dvdw.job.step;

import dvdw.api.export.ExportFormat;
import dvdw.api.export.ExportService;
import dvdw.settings.Setting;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Writes a query's rows to a CSV, Excel or JSON file. */
final class ExportStep implements Step {
    private final ParameterizedSql query;
    private final Supplier<Path> outputFile;

    ExportStep(Setting definition) {
        definition.allowing("sql", "file", "to");
        query = ParameterizedSql.fromSection(definition, "sql").requireSingleStatement();
        outputFile = Values.required(definition.get("to"), ExportStep::parseOutputFile);
    }

    private static Optional<Path> parseOutputFile(Setting setting) {
        Optional<Path> file = setting.path();
        if (file.flatMap(ExportFormat::findByExtension).isEmpty()) {
            throw setting.createError("must be a file that ends in .csv, .xlsx or .json");
        }
        return file;
    }

    @Override
    public Outcome run(StepContext context) {
        Path file = outputFile.get();
        long rowCount = ExportService.exportQuery(context.warehouse(), query.bind(context), file);
        context.say("Wrote " + file);
        return new Outcome(rowCount, rowCount, null);
    }

    @Override
    public Set<String> getRequiredVariables() {
        return query.variables();
    }
}
