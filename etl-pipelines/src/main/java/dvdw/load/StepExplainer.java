package dvdw.load;

import static dvdw.schema.etl.Tables.BATCH;
import static java.util.stream.Collectors.joining;

import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import dvdw.metadata.BatchRepository;
import dvdw.metadata.WatermarkStore;
import dvdw.model.SourceTable;
import dvdw.model.TargetTable;
import dvdw.model.WarehouseModel;
import dvdw.quality.Check;
import dvdw.source.SourceFactory;
import dvdw.staging.StagingSql;
import dvdw.transform.BatchRange;
import dvdw.transform.TransformationPlan;
import dvdw.transform.Transformer;
import dvdw.warehouse.SqlFormatter;
import java.time.Year;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Renders the SQL that a step of the next load or rebuild would run. */
public record StepExplainer(WarehouseModel model, QualityGate qualityGate, Year currentYear, boolean isRebuild) {
    /** The plan of a load whose sources supply every table. */
    public LoadPlan createPlan() {
        return isRebuild ? LoadPlan.forRebuild(model) : LoadPlan.forLoad(model, model.sourceTables());
    }

    /** Reads the warehouse, because the statements depend on the next batch id and on whether a fact table is empty. */
    public String renderSql(DSLContext warehouse, PlanStep step) {
        return switch (step) {
            case PlanStep.OpenSources _ -> referToClass(SourceFactory.class);
            case PlanStep.Extract(var table) -> renderExtract(table);
            case PlanStep.Stage(var table) -> renderStage(table);
            case PlanStep.Transform(var target) -> renderTransform(warehouse, target);
            case PlanStep.Check _ -> renderChecks();
            case PlanStep.UpdateWatermarks _ -> referToClass(WatermarkStore.class);
            case PlanStep.Publish _ -> referToClass(BatchRepository.class);
        };
    }

    private static String referToClass(Class<?> implementation) {
        return "-- This step has no SQL of its own to show. See " + implementation.getName() + ".\n";
    }

    private static String renderExtract(SourceTable table) {
        return renderSection(
                "A table's first load can copy directly into staging." + table.name() + " instead.",
                List.of(new StagingSql(table).buildCopyStatement()));
    }

    private static String renderStage(SourceTable table) {
        var sql = new StagingSql(table);
        return renderSection(
                        "Append the new and changed rows. Each :name depends on what the source sent.",
                        sql.listChangeStatements())
                + renderSection("After a complete read, record the deleted rows.", sql.listDeletionStatements());
    }

    private String renderTransform(DSLContext warehouse, TargetTable target) {
        int nextBatchId = warehouse
                .select(DSL.coalesce(DSL.max(BATCH.BATCH_ID), 0).plus(1))
                .from(BATCH)
                .fetchSingle()
                .value1();
        TransformationPlan plan = new Transformer(
                        warehouse,
                        model,
                        isRebuild ? BatchRange.forRebuild(currentYear) : new BatchRange(nextBatchId, currentYear))
                .createPlan(target);
        return renderSection(
                        "Find the keys that " + (isRebuild ? "a rebuild" : "batch " + nextBatchId)
                                + " affects. With none, the step ends here.\n"
                                + "-- A temporary table that is not created here comes from an earlier step.",
                        plan.findAffectedKeys())
                + renderSection("Compute their expected rows.", plan.computeExpectedRows())
                + renderSection("Delete the obsolete rows.", plan.deleteRows())
                + renderSection("Write the new and changed rows.", plan.writeRows());
    }

    private String renderChecks() {
        return "-- A name in braces stands for the batch's rows of that table, or for a value; see docs/quality.md.\n\n"
                + qualityGate.checks().all().stream()
                        .filter(check -> check.severity() != Check.Severity.OFF)
                        .map(check -> renderSection(check.name(), List.of(DSL.raw(check.query()))))
                        .collect(joining());
    }

    private static String renderSection(String heading, List<? extends QueryPart> statements) {
        return statements.isEmpty()
                ? ""
                : statements.stream()
                        .map(SqlFormatter::format)
                        .collect(joining("\n\n", "-- ==== " + heading + "\n\n", "\n\n"));
    }
}
