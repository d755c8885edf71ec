package dvdw.api.paging;

import dvdw.warehouse.SqlFile;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.RecordMapper;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * Selects one page of an ordered result.
 *
 * @param number one-based
 * @param size the maximum row count
 */
public record PageRequest(int number, int size) {
    public static final PageRequest UNPAGED = ofFirst(Integer.MAX_VALUE);

    public PageRequest {
        if (number < 1 || size < 1) {
            throw new IllegalArgumentException("number and size must be positive, but are " + number + " and " + size);
        }
    }

    public static PageRequest ofFirst(int size) {
        return new PageRequest(1, size);
    }

    public <T> PagedResult<T> fetchPage(DSLContext transaction, SqlFile query, RecordMapper<Record, T> mapper) {
        return toResult(transaction.fetch(restrictQuery(query)).map(mapper));
    }

    /** Selects one extra row, to determine whether a next page exists. The query must have a total order. */
    public SQL restrictQuery(SqlFile query) {
        return DSL.sql("{0} limit {1} offset {2}", query.toSql(), size + 1L, (number - 1L) * size);
    }

    /** Converts the rows of {@link #restrictQuery} to a page. */
    public <T> PagedResult<T> toResult(List<T> rows) {
        return new PagedResult<>(rows.subList(0, Math.min(size, rows.size())), number, rows.size() > size);
    }
}
