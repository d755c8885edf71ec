package dvdw.staging.landing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurrencyCollectorTest {
    /** The {@code mixed_currencies} check fails for two symbols or two codes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R$ 2,99   | US$ 2.99  |     | true
            R$ 2,99   | $2.99     |     | true
            2,99 EUR  | $2.99     |     | true
            CHF 2.99  | €2.99     |     | true
            2,99 zł   | 2,99 kr   |     | true
            2,99 SEK  | 2,99 NOK  |     | true
            29 kr     | 29 kr     | EUR | true
            R$ 2,99   | 2,99      | USD | true
            R$ 2,99   | 2,99 BRL  | BRL | false
            2,99 EUR  | 2,99 €    |     | false
            $2.99 USD | $2.99     |     | false
            29 kr.    | 29 DKK    | DKK | false
            Fr. 2.90  | CHF 2.90  |     | false
            $299      | 2.99e2    | ARS | false
            """)
    void affixesAndColumnIdentifyTheCurrency(String first, String second, String columnCode, boolean isMixed) {
        CurrencyCollector currencies = new CurrencyCollector();
        currencies.addSymbolOf(first);
        currencies.addSymbolOf(second);
        currencies.addCode(columnCode == null ? "" : columnCode);

        assertThat(currencies.listSymbols().length > 1 || currencies.listCodes().length > 1)
                .isEqualTo(isMixed);
    }
}
