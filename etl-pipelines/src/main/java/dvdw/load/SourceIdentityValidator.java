package dvdw.load;

import static dvdw.schema.etl.Tables.BATCH;
import static dvdw.schema.etl.Tables.EXTRACT;

import dvdw.schema.etl.enums.BatchStatus;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Warehouse;
import java.util.List;
import org.jooq.Records;

/** A warehouse holds one business. Two editions of the same data would double its revenue. */
final class SourceIdentityValidator {
    private record LoadedTable(String source, String location, String table) {
        boolean isFrom(String sourceName, String sourceLocation) {
            return source.equals(sourceName) || location.equals(sourceLocation);
        }
    }

    private final List<LoadedTable> loaded;

    SourceIdentityValidator(Warehouse warehouse) {
        this.loaded = warehouse
                .dslContext()
                .selectDistinct(EXTRACT.SOURCE_NAME, EXTRACT.SOURCE_LOCATION, EXTRACT.TABLE_NAME)
                .from(EXTRACT)
                .join(BATCH)
                .using(BATCH.BATCH_ID)
                .where(BATCH.STATUS.eq(BatchStatus.published))
                .fetch(Records.mapping(LoadedTable::new));
    }

    /**
     * A new source in dvdw.yaml is accepted if every earlier source of its tables is declared as its peer. Otherwise it
     * may be one of them under another name. {@link CopiedSourceCheck} compares a peer's data.
     */
    void requireKnownSource(SourceSettings source) {
        boolean isKnown = loaded.stream().anyMatch(earlier -> earlier.isFrom(source.name(), source.redactedLocation()));
        List<String> conflictingLocations = loaded.stream()
                .filter(earlier -> !source.isDeclared()
                        || source.tables().stream()
                                .anyMatch(table -> table.name().equals(earlier.table)
                                        && source.listPeers(table).stream()
                                                .noneMatch(
                                                        peer -> earlier.isFrom(peer.name(), peer.redactedLocation()))))
                .map(LoadedTable::location)
                .distinct()
                .sorted()
                .toList();
        if (!isKnown && !conflictingLocations.isEmpty()) {
            source.requireExistingPath();
            throw Failure.usage(
                            "This warehouse contains the data loaded from " + String.join(", ", conflictingLocations)
                                    + ", and " + source.redactedLocation() + " is another source. Nothing was loaded.")
                    .withRemedy("If it continues the same business, append it", Parameter.APPEND)
                    .withRemedy("If it is another business, give it a home of its own", Parameter.HOME);
        }
    }
}
