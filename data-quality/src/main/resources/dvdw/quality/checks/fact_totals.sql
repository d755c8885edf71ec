-- Fact tables whose row count or total amount differs from staging.
-- dimension: consistency
-- severity: block
-- threshold: 0
-- advice: Run `dvdw rebuild` to recompute all facts from staging.
--
-- Fast path: if the facts equal the raw change log, each key was staged once. Only otherwise are the clean_ views read.
with rental_total as materialized (
    select count(*) as row_count from {fact_rental} as rental where etl_batch_id >= {since}
),

payment_total as materialized (
    select count(*) as row_count, coalesce(sum(amount), 0) as amount
    from {fact_payment} as payment
    where etl_batch_id >= {since}
),

reconciliation as materialized (
    select
        'rentals' as measure,
        (select count(*) from staging.clean_rental where etl_batch_id >= {since}) as in_staging,
        row_count as in_facts
    from rental_total
    where row_count <> (select count(*) from {staged_rental} as staged)
    union all
    select total.*
    from payment_total as actual
    cross join (
        select count(*) as row_count, coalesce(sum(amount), 0) as amount
        from staging.clean_payment
        where etl_batch_id >= {since}
    ) as expected
    cross join lateral (
        values ('payments', expected.row_count, actual.row_count), ('amount', expected.amount, actual.amount)
    ) as total
    where (select (row_count, amount) from payment_total)
        <> (select (count(*), coalesce(sum(amount), 0)) from {staged_payment} as staged)
)

select *
from reconciliation
where in_staging <> in_facts
