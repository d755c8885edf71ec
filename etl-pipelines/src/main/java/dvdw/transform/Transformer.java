package dvdw.transform;

import dvdw.bulk.DeferredIndexes;
import dvdw.model.Bridge;
import dvdw.model.DateDimension;
import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.TargetTable;
import dvdw.model.WarehouseModel;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Derives a table of the star schema from the change log and from the tables that it depends on. */
public record Transformer(DSLContext transaction, WarehouseModel model, BatchRange range) {
    public record Result(long affectedKeyCount, long writtenRowCount, boolean isFullRefresh) {}

    public TransformationPlan createPlan(TargetTable target) {
        return switch (target) {
            case DateDimension dimension ->
                new DateDimensionExtender(dimension, model.sourceTables(), range).createPlan(transaction);
            case Dimension dimension -> new ScdMerge(model, dimension, range).createPlan();
            case Bridge bridge -> new BridgeMerge(bridge, range).createPlan();
            case Fact fact -> new FactMerge(model, fact, range).createPlan(transaction);
        };
    }

    public Result transform(TargetTable target) {
        TransformationPlan plan = createPlan(target);
        plan.findAffectedKeys().forEach(transaction::execute);
        long affectedKeyCount = transaction
                .fetchSingle(DSL.selectCount().from(target.affectedKeys()))
                .get(0, long.class);
        long writtenRowCount = 0;
        if (affectedKeyCount > 0) {
            plan.computeExpectedRows().forEach(transaction::execute);
            plan.deleteRows().forEach(transaction::execute);
            writtenRowCount =
                    plan.writeRows().stream().mapToLong(transaction::execute).sum();
        }
        DeferredIndexes.buildAndAnalyze(transaction, "dw." + target.name());
        return new Result(affectedKeyCount, writtenRowCount, plan.isFullRefresh());
    }
}
