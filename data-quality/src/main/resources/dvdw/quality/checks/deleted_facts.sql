-- Rentals and payments that were deleted in their source, and therefore from the warehouse's totals.
-- dimension: completeness
-- severity: warn
-- threshold: 0
-- advice: Verify that the deletions were intended. Staging retains the rows, and they are restored if the source sends them again.
select
    table_name,
    rows_deleted
from etl.table_load
where batch_id = {batch}
    and table_name in ('rental', 'payment')
    and rows_deleted > {threshold}
order by table_name
