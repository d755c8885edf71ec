package dvdw.source.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.model.Column;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorCellsTest {
    private final ValueParser parser = new ValueParser("customer.csv", ValueFormat.DEFAULT);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#N/A",
                " #REF! ",
                "#DIV/0!",
                "#SPILL!",
                "#NV",
                "#¡VALOR!",
                "#Н/Д",
                "#NENÍ_K_DISPOZICI",
                "#HIÁNYZIK",
                "#Δ/Υ",
                "########",
                "Err:502",
                ErrorCells.NO_SAVED_VALUE
            })
    void errorValueIsRejectedInEveryColumnType(String text) {
        for (Column.Type type : Column.Type.values()) {
            assertThatThrownBy(() -> parser.parse(type, text))
                    .isInstanceOf(ValueParseException.class)
                    .hasMessage("is a spreadsheet error value");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "#", "###", "#12 Main Street", "#ALIVE!", "#N/A Records", "Apt #4", "Err: none"})
    void textThatResemblesAnErrorValueIsKept(String text) throws ValueParseException {
        assertThat(parser.parse(Column.Type.TEXT, text)).isEqualTo(text);
    }
}
