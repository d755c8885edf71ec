package dvdw.source.file.grid;

import static dvdw.source.spi.RowSink.getCell;

import dvdw.model.Column;
import dvdw.source.parse.KeySyntax;
import dvdw.source.parse.ValueParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Infers the form of a grid's key columns from its first rows, which it reads only when a form is first needed. */
final class KeyFormSampler {
    private static final int SAMPLE_SIZE = 50;

    enum KeyForm {
        INTEGER,
        /** One word with a digit, such as {@code M-00041}. */
        CODE,
        /** Any text, such as a title, which cannot be distinguished from a caption. */
        NAME;

        static KeyForm of(String key) {
            if (ValueParser.canParse(Column.Type.ID, key)) {
                return INTEGER;
            }
            return KeySyntax.isWordWithDigit(key.trim()) ? CODE : NAME;
        }
    }

    private final Header header;
    private final Predicate<String> isTotalLabel;
    private final @Nullable KeyForm[] forms;
    private @Nullable List<@Nullable String[]> rows;

    KeyFormSampler(Header header, Predicate<String> isTotalLabel) {
        this.header = header;
        this.isTotalLabel = isTotalLabel;
        this.forms = new KeyForm[header.names().size()];
    }

    KeyForm getForm(int cellIndex) {
        KeyForm form = forms[cellIndex];
        if (form == null) {
            form = inferForm(cellIndex);
            forms[cellIndex] = form;
        }
        return form;
    }

    private KeyForm inferForm(int cellIndex) {
        List<KeyForm> sampled = new ArrayList<>();
        for (@Nullable String[] cells : getRows()) {
            String key = getCell(cells, cellIndex);
            if (key == null || key.isBlank() || isTotalLabel.test(key)) {
                continue;
            }
            long valueCount = Arrays.stream(cells)
                    .filter(cell -> cell != null && !cell.isBlank())
                    .count();
            KeyForm form = KeyForm.of(key);
            // Words alone in their row may be a caption.
            if (form != KeyForm.NAME || valueCount >= Math.min(2, forms.length)) {
                sampled.add(form);
            }
        }
        long nameCount = sampled.stream().filter(KeyForm.NAME::equals).count();
        long integerCount = sampled.stream().filter(KeyForm.INTEGER::equals).count();
        if (nameCount * 2 > sampled.size()) {
            return KeyForm.NAME;
        }
        return integerCount * 2 >= sampled.size() ? KeyForm.INTEGER : KeyForm.CODE;
    }

    private List<@Nullable String[]> getRows() {
        if (rows == null) {
            List<@Nullable String[]> sample = new ArrayList<>();
            header.grid().scan((line, cells) -> {
                if (line > header.line()) {
                    sample.add(cells.clone());
                }
                return sample.size() < SAMPLE_SIZE;
            });
            rows = sample;
        }
        return rows;
    }
}
