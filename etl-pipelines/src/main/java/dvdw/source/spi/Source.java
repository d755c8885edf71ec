package dvdw.source.spi;

import java.util.List;

/** An open source. Opening discovers its tables and validates their columns, so most errors occur before a read. */
public interface Source extends AutoCloseable {
    enum SourceType {
        /** Files: the state at their export time, which may be older than what is already loaded. */
        FILE_EXPORT,
        /** A list of changes, each dated by its update timestamp, in any order. */
        CHANGE_FEED,
        /** A database or an API: the current state, regardless of the update timestamps. */
        CURRENT_STATE
    }

    SourceType type();

    /** One table's extracts are ordered by label. Different tables may be read in parallel. */
    List<Extract> listExtracts();

    /** Warnings for the user, such as skipped files. Call after the extracts have been read. */
    List<String> warnings();

    @Override
    void close();
}
