package dvdw.staging.landing;

import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ReadPlan;
import java.util.Optional;

/** An extract whose name has a prefix. The error log identifies an extract by name, and peers' files are named alike. */
record PrefixedExtract(String prefix, Extract delegate) implements Extract {
    @Override
    public String name() {
        return prefix + delegate.name();
    }

    @Override
    public ExtractSchema schema() {
        return delegate.schema();
    }

    @Override
    public Optional<String> digest() {
        return delegate.digest();
    }

    @Override
    public ExportLabel label() {
        return delegate.label();
    }

    @Override
    public ReadPlan planRead(int maxSplitCount) {
        return delegate.planRead(maxSplitCount);
    }
}
