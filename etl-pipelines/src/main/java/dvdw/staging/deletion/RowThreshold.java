package dvdw.staging.deletion;

import dvdw.settings.Setting;
import java.math.BigDecimal;

/** Exceeded only if both {@code percent} and {@code rows} are, so that a few rows of a small table are tolerated. */
public record RowThreshold(BigDecimal percent, int rows) {
    public static final RowThreshold DEFAULT = new RowThreshold(BigDecimal.valueOf(5), 10);

    public static RowThreshold from(Setting setting) {
        setting.allowing("percent", "rows");
        return new RowThreshold(
                setting.get("percent").number().orElse(DEFAULT.percent),
                setting.get("rows").getNonNegativeInt().orElse(DEFAULT.rows));
    }

    public boolean isExceededBy(long count, long total) {
        return count > rows
                && BigDecimal.valueOf(count * 100).compareTo(percent.multiply(BigDecimal.valueOf(total))) > 0;
    }

    @Override
    public String toString() {
        return percent.toPlainString() + "% and " + rows + " rows";
    }
}
