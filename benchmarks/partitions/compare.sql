-- Times a load's and a reader's work on two copies of fact_rental: a plain table, and one partitioned by month.
-- Usage: psql -Xqf compare.sql WAREHOUSE. It leaves nothing behind.
begin;
set local work_mem = '64MB';
set local maintenance_work_mem = '256MB';
set local random_page_cost = 1.1;
set local jit = off;
create schema bench;
create table bench.plain (like dw.fact_rental);
create table bench.by_month (like dw.fact_rental) partition by range (rental_date_key);
select format(
    'create table bench.month_%s partition of bench.by_month for values from (%1$s00) to (%1$s99)', month)
from (select distinct rental_date_key / 100 from dw.fact_rental) as months (month)
\gexec

create temporary table one_day as select * from dw.fact_rental order by rental_id desc limit 4000;
analyze one_day;
select (max(rental_date_key) / 100 - 100) * 100 as month from dw.fact_rental \gset

create function pg_temp.milliseconds(statements text) returns integer language plpgsql as $$
declare
    started timestamptz := clock_timestamp();
begin
    execute statements;
    return 1000 * extract(epoch from clock_timestamp() - started);
end;
$$;

select
    work,
    pg_temp.milliseconds(format(statements, 'bench.plain', 'rental_id', :month)) as plain_ms,
    -- A partitioned table's key must hold the date, so it no longer keeps a rental from being there twice.
    pg_temp.milliseconds(format(statements, 'bench.by_month', 'rental_id, rental_date_key', :month)) as by_month_ms
from (values
    ('fill and index', 'insert into %1$s table dw.fact_rental; alter table %1$s add primary key (%2$s);
        create index on %1$s (rental_date_key); create index on %1$s (customer_key); analyze %1$s'),
    ('sum by film', 'select film_key, count(*) from %1$s group by 1'),
    ('sum one month by film', 'select film_key, count(*) from %1$s where rental_date_key between %3$s and %3$s + 99 group by 1'),
    ('replace 4,000 by id', 'delete from %1$s where rental_id in (select rental_id from one_day); insert into %1$s table one_day'),
    ('find 4,000 by id', 'select sum(fact.store_key) from one_day inner join %1$s as fact using (rental_id)')
) as job (work, statements);
rollback;
