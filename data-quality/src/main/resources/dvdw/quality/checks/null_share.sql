-- Columns whose percentage of empty values has risen sharply.
-- dimension: completeness
-- severity: warn
-- threshold: 50
-- advice: Check whether the source has stopped populating the column, or has renamed it.
--
-- The threshold is the increase in percentage points. Samples of 100 new and 100 earlier rows detect one of that size.
-- A blocking check reads all rows of the batch.
with sample_size as (
    select case when not {is_blocking} then 100 end
),

sampled_row as (
    select 'customer' as table_name, etl_batch_id, to_jsonb(staged) as fields
    from (
        (select * from staging.customer where etl_batch_id = {batch} limit (table sample_size))
        union all
        (select * from staging.customer where etl_batch_id < {batch} order by etl_batch_id desc limit 100)
    ) as staged
    union all
    select 'address', etl_batch_id, to_jsonb(staged)
    from (
        (select * from staging.address where etl_batch_id = {batch} limit (table sample_size))
        union all
        (select * from staging.address where etl_batch_id < {batch} order by etl_batch_id desc limit 100)
    ) as staged
    union all
    select 'film', etl_batch_id, to_jsonb(staged)
    from (
        (select * from staging.film where etl_batch_id = {batch} limit (table sample_size))
        union all
        (select * from staging.film where etl_batch_id < {batch} order by etl_batch_id desc limit 100)
    ) as staged
    union all
    -- return_date is normally null in a new rental.
    select 'rental', etl_batch_id, to_jsonb(staged) - 'return_date'
    from (
        (select * from staging.rental where etl_batch_id = {batch} limit (table sample_size))
        union all
        (select * from staging.rental where etl_batch_id < {batch} order by etl_batch_id desc limit 100)
    ) as staged
    union all
    select 'payment', etl_batch_id, to_jsonb(staged)
    from (
        (select * from staging.payment where etl_batch_id = {batch} limit (table sample_size))
        union all
        (select * from staging.payment where etl_batch_id < {batch} order by etl_batch_id desc limit 100)
    ) as staged
),

null_ratio as (
    select
        table_name,
        field.key as column_name,
        etl_batch_id = {batch} as is_in_batch,
        round(100 * avg((coalesce(field.value, '') = '')::integer)) as percent_empty
    from sampled_row
    cross join jsonb_each_text(fields) as field
    where field.key not like 'etl\_%'
        and fields ->> 'etl_state' = 'present'
    group by table_name, column_name, is_in_batch
    having count(*) >= 20
)

select
    table_name,
    column_name,
    baseline.percent_empty as percent_empty_before,
    incoming.percent_empty as percent_empty_now
from null_ratio as incoming
inner join null_ratio as baseline using (table_name, column_name)
where incoming.is_in_batch
    and not baseline.is_in_batch
    and incoming.percent_empty - baseline.percent_empty > {threshold}
order by table_name, column_name
