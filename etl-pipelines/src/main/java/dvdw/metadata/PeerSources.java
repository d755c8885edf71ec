package dvdw.metadata;

import dvdw.warehouse.SqlFile;
import java.util.List;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * The other sources that supply a table together with one source. A peer's rows are never missing from this source,
 * and its exports are not earlier or later states of this source.
 *
 * @param precedingNames the peers that are declared before this source, and therefore win a tie
 * @param formerNames the names under which this source's location was loaded before it was renamed
 */
public record PeerSources(List<String> names, List<String> precedingNames, List<String> formerNames) {
    public static final PeerSources NONE = new PeerSources(List.of(), List.of(), List.of());

    public boolean isEmpty() {
        return names.isEmpty();
    }

    /** Binds the three lists as text arrays. */
    public SqlFile bindTo(SqlFile statement) {
        return statement
                .with("peer_sources", toArray(names))
                .with("preceding_sources", toArray(precedingNames))
                .with("former_names", toArray(formerNames));
    }

    private static QueryPart toArray(List<String> values) {
        return DSL.sql("{0}::text[]", DSL.inline(values.toArray(String[]::new)));
    }
}
