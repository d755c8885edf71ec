package dvdw.api.paging;

import java.util.List;

/**
 * One page of an ordered result.
 *
 * @param number one-based
 */
public record PagedResult<T>(List<T> rows, int number, boolean hasNext) {}
