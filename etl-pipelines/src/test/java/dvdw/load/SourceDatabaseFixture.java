package dvdw.load;

import dvdw.server.TestPostgres;
import org.jooq.CloseableDSLContext;
import org.jooq.impl.DSL;

/** A source database: 3,000 payments without last_update, over 125 days up to 2024-05-05, and three customers. */
public final class SourceDatabaseFixture implements AutoCloseable {
    public final String url = TestPostgres.createDatabase();
    public final CloseableDSLContext sql = DSL.using(url);

    public SourceDatabaseFixture(WarehouseFixture fixture) {
        sql.execute("""
                set timezone = 'UTC';
                create table customer (
                    customer_id integer primary key, store_id smallint, address_id integer, email text,
                    password text, last_update timestamp);
                insert into customer
                select id, 1, 1, id || '@example.org', 'hunter2', '2024-01-01' from generate_series(1, 3) as id;
                create table payment (
                    payment_id integer primary key, customer_id integer, staff_id integer, rental_id integer,
                    amount numeric(5, 2), payment_date timestamptz);
                insert into payment
                select id, 1 + id % 3, 1, null, 1 + id % 2, timestamptz '2024-01-01' + id * interval '1 hour'
                from generate_series(1, 3000) as id""");
        fixture.writeSettings("sources: {shop: {location: '" + url + "'}}");
    }

    @Override
    public void close() {
        sql.close();
    }
}
