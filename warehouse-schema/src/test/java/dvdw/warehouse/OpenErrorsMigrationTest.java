package dvdw.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import org.flywaydb.core.Flyway;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class OpenErrorsMigrationTest {
    /** Batch 2 read the same payment.csv again, a film.csv with only other rows, and a revised actor.csv. */
    private static final String RELEASED_STATE = """
            insert into etl.batch (batch_id, kind, status, started_at)
            select id, 'load', 'published', now() from generate_series(1, 2) as id;

            insert into etl.extract (extract_id, batch_id, table_name, digest, place, source_name, source_location, source_columns)
            select *, name || '.csv', 'shop', 'shop', '{}'
            from (
                values (1, 1, 'payment', 'a'), (2, 1, 'film', 'b'), (3, 1, 'actor', 'c'),
                    (4, 2, 'payment', 'a'), (5, 2, 'film', 'd'), (6, 2, 'actor', 'e')
            ) as file (extract_id, batch_id, name, digest);

            insert into etl.table_load
            values (2, 'payment', 2, 0, 2, 0, 0, 0), (2, 'film', 1, 1, 0, 0, 0, 0), (2, 'actor', 3, 1, 1, 1, 0, 0);

            insert into staging.film (film_id, etl_line, etl_extract_id, etl_batch_id, etl_load_time, etl_source_system)
            values (1, 2, 2, 1, now(), 'shop'), (5, 2, 5, 2, now(), 'shop');

            insert into etl.error_log (batch_id, table_name, kind, place, line, row_key, reason, raw_text, closed_batch_id)
            values
                (1, 'payment', 'conflict', 'payment.csv', 2, 1, 'same file', 'payment_id=1', 2),
                (1, 'film', 'rejected', 'film.csv', 3, null, 'other rows', '', 2),
                (1, 'film', 'rejected', 'film.csv', 4, 5, 'staged later', 'film_id=5', 2),
                (1, 'actor', 'rejected', 'actor.csv', 3, null, 'revised file', 'actor_id=two', 2),
                (1, 'actor', 'rejected', 'actor.csv', 4, null, 'logged again', 'actor_id=three', 2),
                (2, 'actor', 'rejected', 'actor.csv', 4, null, 'logged again', 'actor_id=three', null)
            """;

    @Test
    void upgradeReopensOnlyEntriesThatAreProvablyUncorrected() {
        String url = TestPostgres.createDatabase();
        Flyway.configure()
                .dataSource(url, null, null)
                .schemas("etl")
                .table("dvdw_schema_history")
                .target("15")
                .load()
                .migrate();
        try (var database = DSL.using(url)) {
            database.execute(RELEASED_STATE);
        }

        try (Warehouse warehouse = Warehouse.at(url)) {
            assertThat(warehouse.dslContext().fetchValues("""
                            select concat_ws(' ', reason, closed_batch_id) from etl.error_log order by error_id
                            """))
                    .map(String::valueOf)
                    .containsExactly(
                            "same file",
                            "other rows",
                            "staged later 2",
                            "revised file 2",
                            "logged again",
                            "logged again");
            assertThat(warehouse.dslContext().fetchValue("""
                            select anchor_key || ' ' || anchor_offset from etl.error_log where reason = 'other rows'
                            """)).isEqualTo("1 1");
        }
    }
}
