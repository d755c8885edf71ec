-- Tables whose row count or total amount, as read from the source, does not reconcile with staging.
-- dimension: consistency
-- severity: block
-- threshold: 0
-- advice: Load again. If the difference recurs, another process is writing to staging, or the load has a bug.
with totals as (
    select table_name, 'rows' as measure, rows_read as read, rows_loaded + rows_unchanged + rows_rejected as accounted_for
    from etl.table_load
    where batch_id = {batch}
    union all
    select
        table_name,
        'amount',
        amount_read,
        amount_unchanged
            + (
                select coalesce(sum(amount), 0)
                from staging.payment
                where etl_batch_id = {batch} and etl_state = 'present' and etl_line > 0
            )
    from etl.table_load
    where batch_id = {batch} and table_name = 'payment'
)

select *
from totals
where read <> accounted_for
