package dvdw.staging.key;

import static dvdw.schema.etl.Tables.BATCH;
import static dvdw.schema.etl.Tables.EXTRACT;
import static dvdw.schema.etl.Tables.KEY_SCOPE;
import static java.util.stream.Collectors.toCollection;

import dvdw.metadata.Batch;
import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.schema.etl.enums.BatchStatus;
import dvdw.source.config.SourceSettings;
import dvdw.source.config.SourceSettings.OtherSource;
import dvdw.source.spi.Extract;
import dvdw.warehouse.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Records;

/**
 * Assigns the scopes of a source's local keys. A published row never changes its id, so a source keeps its scope when
 * it is renamed, and keeps the shared scope if it was loaded before it had {@code local_keys}.
 */
record ScopeResolver(DSLContext sql, Batch batch, List<SourceTable> modelTables, SourceSettings source) {
    private record Assignment(String sourceName, String entity, String scope) {}

    private record PublishedExtract(
            String sourceName, String location, String table, String name, List<String> absentColumns) {}

    /** Returns the scope of each local entity, and records those that are new. */
    Map<String, String> resolveScopes(List<Extract> extracts) {
        List<Assignment> assignments = fetchAssignments();
        List<String> localEntities = source.getLocalKeys();
        if (assignments.isEmpty() && localEntities.isEmpty()) {
            return Map.of();
        }
        List<PublishedExtract> published = fetchPublishedExtracts();
        Set<String> ownNames = findOwnNames(published, extracts);
        for (Assignment assignment : assignments) {
            if (!localEntities.contains(assignment.entity())) {
                requireSharedKeys(assignment, ownNames, extracts);
            }
        }
        Map<String, String> scopes = new HashMap<>();
        for (String entity : localEntities) {
            List<Assignment> ofEntity = assignments.stream()
                    .filter(assignment -> assignment.entity().equals(entity))
                    .toList();
            String scope = findScope(ofEntity, Set.of(source.name()))
                    .or(() -> findScope(ofEntity, ownNames))
                    .orElseGet(() -> chooseScope(entity, ofEntity, published, ownNames));
            if (!ofEntity.contains(new Assignment(source.name(), entity, scope))) {
                insertAssignment(entity, scope, ofEntity);
            }
            scopes.put(entity, scope);
        }
        return Map.copyOf(scopes);
    }

    /** The source's name, and those of the sources that were loaded from its location and are not declared now. */
    private Set<String> findOwnNames(List<PublishedExtract> published, List<Extract> extracts) {
        String location = source.redactedLocation();
        boolean isLocationShared = source.otherSources().stream()
                .map(OtherSource::redactedLocation)
                .anyMatch(location::equals);
        Stream<String> formerNames = published.stream()
                .filter(earlier -> !isOtherSource(earlier.sourceName()))
                .filter(earlier ->
                        (earlier.location().replace('\\', '/') + "/").startsWith(location.replace('\\', '/') + "/"))
                .filter(earlier -> !isLocationShared
                        || extracts.stream().map(Extract::name).anyMatch(earlier.name()::equals))
                .map(PublishedExtract::sourceName);
        return Stream.concat(Stream.of(source.name()), formerNames).collect(toCollection(TreeSet::new));
    }

    private boolean isOtherSource(String name) {
        return source.otherSources().stream().map(OtherSource::name).anyMatch(name::equals);
    }

    private void requireSharedKeys(Assignment assignment, Set<String> ownNames, List<Extract> extracts) {
        String entity = assignment.entity();
        if (ownNames.contains(assignment.sourceName())) {
            throw Failure.usage("The source " + assignment.sourceName() + " was loaded with " + entity
                    + " in its local_keys, and without it the same rows would get other ids. Nothing was loaded."
                    + "\nIn dvdw.yaml, declare " + source.redactedLocation() + " as a source with " + entity
                    + " in local_keys.");
        }
        if (assignment.scope().equals(KeyDomain.SHARED_SCOPE)
                && extracts.stream()
                        .anyMatch(extract -> extract.schema().table().name().equals(entity))) {
            throw Failure.usage("The keys of " + entity + " in the source " + source.name()
                    + " would collide with the local keys of " + assignment.sourceName() + ". Nothing was loaded."
                    + "\nIn dvdw.yaml, declare it with " + entity + " in local_keys too or, if it is "
                    + assignment.sourceName() + " at a new location, under that name.");
        }
    }

    private static Optional<String> findScope(List<Assignment> assignments, Set<String> sourceNames) {
        return assignments.stream()
                .filter(assignment -> sourceNames.contains(assignment.sourceName()))
                .map(Assignment::scope)
                .findFirst();
    }

    private String chooseScope(
            String entity, List<Assignment> assignments, List<PublishedExtract> published, Set<String> ownNames) {
        Set<String> sharingNames = published.stream()
                .filter(extract -> hasKeysOf(entity, extract))
                .map(PublishedExtract::sourceName)
                .filter(name -> findScope(assignments, Set.of(name)).isEmpty())
                .collect(toCollection(TreeSet::new));
        if (!sharingNames.removeAll(ownNames)) {
            return source.name();
        }
        if (!sharingNames.isEmpty()) {
            throw Failure.usage(
                    "The source " + source.name() + " was loaded with keys of " + entity
                            + " that it shares with " + String.join(", ", sharingNames)
                            + ", and as local keys the same rows would get other ids. Nothing was loaded.\nRemove "
                            + entity
                            + " from its local_keys: a new source can still have local keys. Or load all sources into a new home.");
        }
        return KeyDomain.SHARED_SCOPE;
    }

    private boolean hasKeysOf(String entity, PublishedExtract extract) {
        return modelTables.stream()
                .filter(table -> table.name().equals(extract.table()))
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.type() == Column.Type.ID
                        && !extract.absentColumns().contains(column.name()))
                .anyMatch(column -> column.findEntity(modelTables).equals(entity));
    }

    private void insertAssignment(String entity, String scope, List<Assignment> assignments) {
        for (Assignment other : assignments) {
            if (other.scope().equals(scope) && isOtherSource(other.sourceName())) {
                throw Failure.usage("Both " + other.sourceName() + " and " + source.name()
                        + " continue the local keys of " + entity + " of one earlier source. Nothing was loaded."
                        + "\nIn dvdw.yaml, give that source its earlier name, and the other a new one.");
            }
        }
        sql.insertInto(KEY_SCOPE, KEY_SCOPE.SOURCE_NAME, KEY_SCOPE.ENTITY, KEY_SCOPE.BATCH_ID, KEY_SCOPE.SCOPE)
                .values(source.name(), entity, batch.id(), scope)
                .execute();
    }

    /** Those of published batches and of this one, newest first. */
    private List<Assignment> fetchAssignments() {
        return sql.select(KEY_SCOPE.SOURCE_NAME, KEY_SCOPE.ENTITY, KEY_SCOPE.SCOPE)
                .from(KEY_SCOPE)
                .join(BATCH)
                .using(BATCH.BATCH_ID)
                .where(BATCH.STATUS.eq(BatchStatus.published).or(BATCH.BATCH_ID.eq(batch.id())))
                .orderBy(BATCH.BATCH_ID.desc(), KEY_SCOPE.ENTITY.desc())
                .fetch(Records.mapping(Assignment::new));
    }

    private List<PublishedExtract> fetchPublishedExtracts() {
        return sql.selectDistinct(
                        EXTRACT.SOURCE_NAME,
                        EXTRACT.SOURCE_LOCATION,
                        EXTRACT.TABLE_NAME,
                        EXTRACT.PLACE,
                        EXTRACT.ABSENT_COLUMNS.convertFrom(names -> List.of(names)))
                .from(EXTRACT)
                .join(BATCH)
                .using(BATCH.BATCH_ID)
                .where(BATCH.STATUS.eq(BatchStatus.published))
                .fetch(Records.mapping(PublishedExtract::new));
    }
}
