package dvdw.api.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dvdw.server.TestPostgres;
import dvdw.source.profile.ColumnProfile;
import dvdw.source.profile.ValueType;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitServiceTest {
    @TempDir
    private Path directory;

    @Test
    void profileSkipsTitleAndTotalRowsAndHidesSecrets() throws IOException {
        MappingDraft draft = draftFile("Hires March.csv", """
                March hires;;;;;
                Ticket;Date;Film;Fee;Returned;Password
                A1;01.03.2024;Alien;2,50;;x1
                A2;13.03.2024;Alien;3,00;14.03.2024;x2
                Total;;;5,50;;
                """);

        assertThat(draft.tables().getFirst().columns())
                .extracting(
                        ColumnProfile::name,
                        ColumnProfile::type,
                        ColumnProfile::nullRatio,
                        ColumnProfile::distinctCount,
                        ColumnProfile::isCandidateKey,
                        ColumnProfile::samples)
                .containsExactly(
                        tuple("Ticket", ValueType.TEXT, 0.0, 2L, true, List.of("A1", "A2")),
                        tuple("Date", ValueType.DATE, 0.0, 2L, true, List.of("01.03.2024", "13.03.2024")),
                        tuple("Film", ValueType.TEXT, 0.0, 1L, false, List.of("Alien")),
                        tuple("Fee", ValueType.DECIMAL, 0.0, 2L, true, List.of("2,50", "3,00")),
                        tuple("Returned", ValueType.DATE, 0.5, 1L, false, List.of("14.03.2024")),
                        tuple("Password", ValueType.TEXT, 0.0, 2L, true, List.of()));
        assertThat(draft.sourcesYaml())
                .contains("from: hires march", "film_id: Film", "return_date: Returned")
                .doesNotContain("Alien");
    }

    @Test
    void ambiguousColumnsAreLeftForTheUser() throws IOException {
        MappingDraft draft = draftFile("sales.csv", """
                Receipt,Member,Barcode,Out,Price,Total
                R-1,Ana Test,D1,2024-03-01,2.50,5.00
                R-1,Ana Test,D2,2024-03-01,2.50,5.00
                """);

        assertThat(draft.openColumns()).contains("rental.customer_id", "payment.payment_id", "payment.amount");
        assertThat(draft.sourcesYaml())
                .contains("rental_id: [Receipt, Barcode]")
                .containsPattern("amount: TODO +# Price or Total\\?");
    }

    @Test
    void unknownLayoutGetsAnEmptyRentalMapping() throws IOException {
        MappingDraft draft = draftFile("daten.json", """
                {"data": [{"a": {"b": 1}, "${HOME}\\n": "x"}]}""");

        assertThat(draft.openColumns()).contains("rental.rental_id", "rental.rental_date");
        assertThat(draft.sourcesYaml().lines()).last().asString().contains("# Not mapped in daten: a.b, ${HOME}");
        assertThatThrownBy(() -> draftFile("empty.csv", "")).hasMessageContaining("contains no table");
    }

    @Test
    void databaseTablesAreMappedBySynonymsAndItsPasswordIsNotWritten() {
        String url = TestPostgres.createDatabase();
        try (var database = DSL.using(url)) {
            database.execute("""
                    create table members as select 'M-' || n as member_no, 'Ana Test' as name from generate_series(1, 3) as n;
                    create table "Loans" as
                    select n as id, 'M-1' as member_no, 'D' || n as barcode, date '2024-03-01' as date_out, null::date as back
                    from generate_series(1, 3) as n""");
        }

        MappingDraft draft = new InitService(new Home(directory)).draftMapping(url, Optional.empty());

        assertThat(draft.openColumns()).isEmpty();
        assertThat(draft.sourcesYaml())
                .containsSubsequence(
                        "'${SOURCE_URL}'", "from: Loans", "rental_id: id", "from: members", "full_name: name")
                .doesNotContain("password");
    }

    private MappingDraft draftFile(String name, String content) throws IOException {
        return new InitService(new Home(directory))
                .draftMapping(
                        Files.writeString(directory.resolve(name), content).toString(), Optional.empty());
    }
}
