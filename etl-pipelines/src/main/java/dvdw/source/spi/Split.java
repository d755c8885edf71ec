package dvdw.source.spi;

/** A part of an extract. The splits of one round have disjoint keys, and may be read in parallel. */
@FunctionalInterface
public interface Split {
    void read(RowSink sink);
}
