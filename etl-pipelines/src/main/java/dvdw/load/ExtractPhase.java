package dvdw.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dvdw.bulk.DeferredIndexes;
import dvdw.bulk.ParallelTasks;
import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import dvdw.metadata.PeerSources;
import dvdw.metadata.PersistedSourceState;
import dvdw.metadata.WatermarkStore;
import dvdw.model.Bridge;
import dvdw.model.DateDimension;
import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.SourceTable;
import dvdw.model.TargetTable;
import dvdw.model.WarehouseModel;
import dvdw.source.SourceFactory;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.Source;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.key.DuplicateSourceCheck;
import dvdw.staging.key.KeyMap;
import dvdw.staging.landing.LandedTable;
import dvdw.staging.landing.LandingContext;
import dvdw.staging.landing.LandingWriter;
import dvdw.staging.landing.SourceDescriptor;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Opens all sources, so that an invalid one fails before any row is read, then lands their tables in parallel. */
final class ExtractPhase implements AutoCloseable {
    private static final int MAX_PARALLEL_TABLES = 3;

    record Result(List<LandedTable> tables, List<String> warnings) {}

    /** @param isDirect the rows bypass the landing table, because the change log is empty */
    private record TableInput(
            SourceSettings settings,
            SourceDescriptor source,
            PeerSources peers,
            List<Extract> extracts,
            boolean isDirect) {}

    private final Warehouse warehouse;
    private final WarehouseModel model;
    private final LoadSettings settings;
    private final StepRecorder recorder;
    private final LoadRequest request;
    private final KeyMap keyMap;
    private final List<Source> sources = new ArrayList<>();
    private final Map<SourceTable, List<TableInput>> inputs = new HashMap<>();

    ExtractPhase(WarehouseModel model, LoadSettings settings, StepRecorder recorder, LoadRequest request) {
        this.warehouse = recorder.warehouse();
        this.model = model;
        this.settings = settings;
        this.recorder = recorder;
        this.request = request;
        this.keyMap = new KeyMap(warehouse, recorder.batch(), model.sourceTables());
    }

    /** Returns the tables that the sources supply, which determine the rest of the plan. */
    Set<SourceTable> openSources(WatermarkStore watermarks) {
        return recorder.runStep(new PlanStep.OpenSources(), () -> {
            var peerResolver = new PeerResolver(warehouse.dslContext());
            request.sources().forEach(source -> openSource(source, watermarks, peerResolver));
            return inputs.keySet();
        });
    }

    Result extractTables(LoadPlan plan) {
        deferIndexes();
        return new Result(
                ParallelTasks.map(plan.listSteps(PlanStep.Extract.class), MAX_PARALLEL_TABLES, this::extractTable)
                        .stream()
                        .flatMap(List::stream)
                        .toList(),
                sources.stream().flatMap(source -> source.warnings().stream()).toList());
    }

    private void openSource(SourceSettings sourceSettings, WatermarkStore watermarks, PeerResolver peerResolver) {
        var state = new PersistedSourceState(warehouse, watermarks, sourceSettings.name(), settings.overlap());
        Source source = SourceFactory.open(sourceSettings, state, request.period(), recorder.listener()::onSourceWait);
        sources.add(source);
        requireDeclaredMarkers(sourceSettings, source.listExtracts());
        keyMap.addSource(sourceSettings, source.listExtracts());
        source.listExtracts().stream()
                .collect(groupingBy(extract -> extract.schema().table(), toList()))
                .forEach((table, extracts) -> {
                    List<TableInput> tableInputs = inputs.computeIfAbsent(table, _ -> new ArrayList<>());
                    tableInputs.add(new TableInput(
                            sourceSettings,
                            SourceDescriptor.of(sourceSettings, source),
                            peerResolver.resolvePeers(sourceSettings, table),
                            extracts,
                            tableInputs.isEmpty()
                                    && LandingWriter.canBypassLanding(warehouse, extracts, request.asOf())));
                    requireDeclaredTogether(table, tableInputs);
                });
    }

    /** With a misspelled deleted_when, deleted rows would be loaded as present. */
    private static void requireDeclaredMarkers(SourceSettings source, List<Extract> extracts) {
        extracts.stream()
                .map(Extract::schema)
                .collect(groupingBy(schema -> schema.options().softDeletes().declared()))
                .forEach((names, schemas) -> {
                    if (!names.isEmpty() && schemas.stream().noneMatch(ExtractSchema::mayHaveDeclaredMarker)) {
                        throw Failure.refused(
                                "The source " + source.name() + " has no column " + String.join(" or ", names)
                                        + ", which deleted_when names in dvdw.yaml. Correct the name, or remove the setting.");
                    }
                });
    }

    /** A caller may combine sources of its own, whose deletions could not be kept apart. */
    private static void requireDeclaredTogether(SourceTable table, List<TableInput> tableInputs) {
        String first = tableInputs.getFirst().source().name();
        TableInput last = tableInputs.getLast();
        if (tableInputs.size() > 1 && !last.peers().names().contains(first)) {
            throw Failure.usage("Both " + first + " and " + last.source().name() + " have the table " + table.name()
                    + ". Declare both under \"sources\" in dvdw.yaml, or load them separately.");
        }
    }

    /** Building an index after a table's first load is faster than maintaining it row by row. */
    private void deferIndexes() {
        List<SourceTable> firstLoads = model.sourceTables().stream()
                .filter(table -> inputs.containsKey(table)
                        && inputs.get(table).getFirst().isDirect())
                .toList();
        List<String> emptyTables = Stream.concat(
                        firstLoads.stream().map(table -> new ChangeLogTable(table).getName()),
                        model.declaredTables().stream()
                                .filter(target -> isLargeFirstLoad(target, firstLoads))
                                .map(target -> "dw." + target.name()))
                .toList();
        if (!emptyTables.isEmpty()) {
            warehouse.inWriteTransaction(transaction -> {
                DeferredIndexes.defer(transaction, emptyTables);
                return emptyTables;
            });
        }
    }

    /** A dimension is not empty if earlier facts left inferred members, whose lookups need its indexes. */
    private boolean isLargeFirstLoad(TargetTable target, List<SourceTable> firstLoads) {
        return switch (target) {
            case Fact fact -> firstLoads.contains(fact.source());
            case Dimension dimension ->
                dimension.isType2()
                        && firstLoads.contains(dimension.source())
                        && !warehouse
                                .dslContext()
                                .fetchExists(
                                        dimension.table(),
                                        dimension.surrogateKey().ne(DSL.inline(0)));
            case Bridge _, DateDimension _ -> false;
        };
    }

    /** A table's sources are landed in sequence, so their extract ids are in the order in which they are staged. */
    private List<LandedTable> extractTable(PlanStep.Extract step) {
        return recorder.runStep(
                step,
                () -> Objects.requireNonNull(inputs.get(step.table())).stream()
                        .map(this::landInput)
                        .toList(),
                ExtractPhase::sumRowCounts);
    }

    private static StepRecorder.RowCounts sumRowCounts(List<LandedTable> landedTables) {
        long readCount = landedTables.stream()
                .mapToLong(landed -> landed.statistics().getReadCount())
                .sum();
        long rejectedCount = landedTables.stream()
                .mapToLong(landed -> landed.statistics().getRejectedCount())
                .sum();
        return new StepRecorder.RowCounts(readCount, readCount - rejectedCount, rejectedCount);
    }

    private LandedTable landInput(TableInput input) {
        var writer = new LandingWriter(new LandingContext(
                warehouse,
                recorder.batch(),
                keyMap,
                input.source,
                request.asOf(),
                request.period(),
                settings.workers(),
                this::reportProgress));
        LandedTable landed = writer.landExtracts(input.extracts, input.peers, input.isDirect);
        if (landed.statistics().hasLandingRows()) {
            new DuplicateSourceCheck(warehouse.dslContext(), input.settings)
                    .refuseDuplicateFacts(
                            landed.table(),
                            landed.exports().stream()
                                    .flatMap(export -> export.extractIds().stream())
                                    .toList());
        }
        return landed;
    }

    private void reportProgress(int rowCount) {
        ParallelTasks.throwIfCancelled();
        recorder.listener().onRowsRead(rowCount);
    }

    @Override
    public void close() {
        sources.forEach(Source::close);
    }
}
