package dvdw.load;

import static dvdw.schema.etl.Tables.SHARED_TABLE;

import dvdw.metadata.PeerSources;
import dvdw.model.SourceTable;
import dvdw.source.config.SourceSettings;
import dvdw.source.config.SourceSettings.OtherSource;
import dvdw.warehouse.SqlFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** Finds a source's peers. One that was removed from dvdw.yaml remains a peer, so that its rows are kept. */
final class PeerResolver {
    private final DSLContext sql;
    private final Map<String, List<String>> storedSourcesByTable;

    PeerResolver(DSLContext sql) {
        this.sql = sql;
        this.storedSourcesByTable =
                sql.selectFrom(SHARED_TABLE).fetchGroups(SHARED_TABLE.TABLE_NAME, SHARED_TABLE.SOURCE_NAME);
    }

    PeerSources resolvePeers(SourceSettings source, SourceTable table) {
        List<OtherSource> declared = source.listPeers(table);
        List<String> stored = storedSourcesByTable.getOrDefault(table.name(), List.of());
        if (declared.isEmpty() && (stored.isEmpty() || !source.isDeclared())) {
            return PeerSources.NONE;
        }
        List<String> formerNames = fetchFormerNames(table, source.name(), source.redactedLocation()).stream()
                .filter(name -> declared.stream().noneMatch(peer -> peer.name().equals(name)))
                .toList();
        List<String> ownNames =
                Stream.concat(Stream.of(source.name()), formerNames.stream()).toList();
        if (declared.isEmpty() && ownNames.stream().noneMatch(stored::contains)) {
            return PeerSources.NONE;
        }
        Stream<String> declaredNames = declared.stream()
                .flatMap(peer -> Stream.concat(
                        Stream.of(peer.name()),
                        fetchFormerNames(table, peer.name(), peer.redactedLocation()).stream()));
        return new PeerSources(
                Stream.concat(declaredNames, stored.stream())
                        .filter(name -> !ownNames.contains(name))
                        .distinct()
                        .toList(),
                declared.stream()
                        .filter(OtherSource::isDeclaredEarlier)
                        .map(OtherSource::name)
                        .toList(),
                formerNames);
    }

    private List<String> fetchFormerNames(SourceTable table, String name, String location) {
        return sql.fetch(SqlFile.of(PeerResolver.class, "former_names.sql")
                        .with("table_name", table.name())
                        .with("source_name", name)
                        .with("location", location)
                        .toSql())
                .getValues(0, String.class);
    }
}
