package dvdw.source.config;

import static dvdw.extract.SourceTables.ACTOR;
import static dvdw.extract.SourceTables.FILM;
import static dvdw.extract.SourceTables.PAYMENT;
import static dvdw.extract.SourceTables.RENTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.warehouse.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceSettingsTest {
    @TempDir
    Path home;

    @Test
    void tableInheritsSourceOptionsUnlessItOverridesThem() {
        SourceSettings films = SourceFixture.parseSources(home, """
                sources:
                  films:
                    location: catalogue
                    timezone: Asia/Shanghai
                    tables: {film: {}, actor: {encoding: GBK}}
                """, Map.of()).getFirst();

        assertThat(films.location()).isEqualTo(home.resolve("catalogue").toString());
        assertThat(films.tables()).containsExactly(FILM, ACTOR);
        assertThat(films.getTableSettings(FILM).options().encoding()).hasToString("UTF-8");
        assertThat(films.getTableSettings(ACTOR).options().encoding()).hasToString("GBK");
        assertThat(films.getTableSettings(ACTOR).options().zone()).hasToString("Asia/Shanghai");
    }

    @Test
    void sourceWithoutATableListGetsTheUnlistedTables() {
        List<SourceSettings> sources = SourceFixture.parseSources(home, """
                sources:
                  office: {location: exports}
                  pos: {location: "jdbc:postgresql://pos-host/pos", tables: [rental, payment], every: 1d}
                """, Map.of());

        assertThat(sources.get(0).tables()).hasSize(13).doesNotContain(RENTAL, PAYMENT);
        assertThat(sources.get(1).expectedInterval()).contains(Duration.ofDays(1));
    }

    @Test
    void severalSourcesWithoutATableListEachGetAllTables() {
        List<SourceSettings> sources = SourceFixture.parseSources(
                home,
                "sources: {north: {location: n}, south: {location: s}, web: {location: w, tables: film}}",
                Map.of());

        assertThat(sources.get(1).tables()).isEqualTo(SourceTables.ALL);
        assertThat(sources.get(1).listPeers(FILM))
                .extracting(peer -> peer.name() + " " + peer.isDeclaredEarlier())
                .containsExactly("north true", "web false");
        assertThat(sources.get(1).listPeers(RENTAL)).hasSize(1);
    }

    @Test
    void schemasOfOneDatabaseAreDistinctSources() {
        assertThat(Stream.of("", "&currentSchema=public", "&currentSchema=pagila&ssl=true"))
                .map(parameters -> SourceSettings.ofLocation(
                                "jdbc:postgresql://pos-host/pos?password=sesame" + parameters,
                                SourceTables.ALL,
                                SourceFixture.UTC)
                        .name())
                .containsExactly(
                        "jdbc:postgresql://pos-host/pos",
                        "jdbc:postgresql://pos-host/pos",
                        "jdbc:postgresql://pos-host/pos (schema pagila)");
    }

    @Test
    void secretsAreResolvedLazilyAndRedacted() {
        List<SourceSettings> sources =
                SourceFixture.parseSources(home, """
                sources:
                  pos: {location: "jdbc:mysql://pos-host/${DB}?password=sesame", user: me, password: "${PASSWORD}"}
                  crm: {location: "${UNSET}", tables: customer}
                """, Map.of("DB", "hidden", "PASSWORD", "sesame"));
        SourceSettings pos = sources.getFirst();

        assertThat(pos.location()).isEqualTo("jdbc:mysql://pos-host/hidden?password=sesame");
        assertThat(pos.credentials()).containsEntry("user", "me").containsEntry("password", "sesame");
        assertThat(pos.redactedLocation()).isEqualTo("jdbc:mysql://pos-host/${DB}");
        assertThat(pos + " " + pos.connectionInfo().get()).doesNotContain("sesame", "hidden");
        assertThatThrownBy(sources.get(1)::location).hasMessageContainingAll("line 3", "UNSET");
    }

    @Test
    void variableInOneSourceIsNotRequiredToReadAnother() {
        List<SourceSettings> declared = SourceFixture.parseSources(home, """
                sources:
                  films: {location: catalogue, tables: film}
                  pos:
                    location: "jdbc:postgresql://pos-host/pos"
                    every: 1d
                    tables: {rental: {query: "select * from rental where store_id = ${STORE}"}}
                  crm: {location: crm, tables: customer, deleted_when: ["${FLAG}"], every: "${INTERVAL}"}
                """, Map.of());

        assertThat(SourceSettings.select("films", declared, SourceTables.ALL, SourceFixture.UTC))
                .singleElement()
                .extracting(films -> films.getTableSettings(FILM).sourceName())
                .isEqualTo("film");
        assertThat(declared.get(1).expectedInterval()).contains(Duration.ofDays(1));
        assertThatThrownBy(() -> declared.get(1).getTableSettings(RENTAL)).hasMessageContainingAll("line 6", "STORE");
        assertThatThrownBy(declared.get(2)::zone).hasMessageContainingAll("line 7", "FLAG");
        assertThatThrownBy(declared.get(2)::expectedInterval).hasMessageContainingAll("line 7", "INTERVAL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {location: x, tables: staff, encodng: GBK}                   | sources.b.encodng is not a setting
            {location: x, tables: staff, encoding: Klingon}              | must be an encoding
            {location: x, tables: [staf]}                                | "staf", which is none of the tables
            {location: x, tables: []}                                    | is empty
            {location: x, tables: {payment: {columns: {amout: net}}}}    | columns.amout is not a setting
            {location: x, tables: {staff: {query: select 1}}}            | query does not apply
            {location: "jdbc:mysql://x/y", tables: staff, snapshot: yes} | snapshot does not apply
            {tables: staff}                                              | location is missing
            """)
    void invalidSettingIsReportedWithItsLineNumber(String source, String expectedMessage) {
        String yaml = "sources:\n  a: {location: films, tables: film}\n  b: " + source;

        assertThatThrownBy(() ->
                        SourceFixture.parseSources(home, yaml, Map.of()).get(1).location())
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.USAGE))
                .hasMessageContainingAll("line 3", expectedMessage);
    }
}
