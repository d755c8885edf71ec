-- Late-arriving customer and address changes, dated before data that is already published.
-- dimension: timeliness
-- severity: warn
-- threshold: 2
-- advice: The history and the facts' keys were corrected, so earlier reports by city or tier may have changed.
--
-- The threshold is in hours. Rows over 7 days old, and a batch that does not advance the as-of, are a backfill.
with changes as (
    select 'customer' as table_name, customer_id as id, etl_changed_at as changed_at
    from staging.customer as incoming
    where etl_batch_id = {batch}
        and exists (select from staging.customer where customer_id = incoming.customer_id and etl_batch_id < {batch})
    union all
    select 'address', address_id, etl_changed_at
    from staging.address as incoming
    where etl_batch_id = {batch}
        and exists (select from staging.address where address_id = incoming.address_id and etl_batch_id < {batch})
)

select *
from changes
where changed_at between {previous_as_of} - interval '7 days' and {previous_as_of} - {threshold} * interval '1 hour'
    and {as_of} > {previous_as_of}
