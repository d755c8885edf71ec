-- Source columns that were removed, or changed type, since the previous batch.
-- dimension: drift
-- severity: block
-- threshold: 0
-- advice: If a column was renamed, map its new name under the table's "columns" in dvdw.yaml.
select
    table_name,
    place,
    column_name,
    change
from etl.column_changes({batch}) as changed
-- JSON has no header, so its extract lists every column of the model. One that was already absent is not drift.
where is_harmful and (column_name = any((
        select absent_columns from etl.extract
        where table_name = changed.table_name and batch_id < {batch} and export_id is not null
            and not etl.are_peers(table_name, source_name, (
                select min(source_name) from etl.extract
                where (batch_id, table_name, place) = ({batch}, changed.table_name, changed.place)
            ))
        order by extract_id desc
        limit 1
    )::text[])) is not true
    -- Also across sources, such as a new directory: without payment_type, new refunds would be loaded as rent.
    or ((column_name, change) = ('payment_type', 'is gone') and exists (
        select from staging.payment where payment_type is not null
    ) and exists (
        select from etl.export where batch_id = {batch} and table_name = 'payment' and is_full
    ))
union
-- Without one of these references, new rows would get the unknown member. So every extract of the batch is compared
-- with its predecessor, which for a source on the command line may be of another source.
select incoming.table_name, incoming.place, column_name, 'is gone'
from etl.extract as incoming
inner join (
    values
    ('rental', 'inventory_id'), ('rental', 'staff_id'), ('rental', 'film_id'), ('rental', 'store_id'), ('payment', 'staff_id'),
    ('inventory', 'store_id'), ('customer', 'store_id'), ('customer', 'address_id'), ('staff', 'store_id')
) as reference (table_name, column_name) using (table_name)
cross join lateral (
    select *
    from etl.extract
    where table_name = incoming.table_name and extract_id < incoming.extract_id and row_count > 0
        and (export_id is not null or batch_id = {batch})
        and (source_name = incoming.source_name or incoming.source_name = incoming.source_location)
    order by extract_id desc
    limit 1
) as previous
where incoming.batch_id = {batch}
    and incoming.row_count > 0
    and column_name = any(incoming.absent_columns)
    and column_name = any(previous.source_columns) and column_name <> all(previous.absent_columns)
    -- A deletion marker may have no value but its key.
    and not (incoming.has_deletion_marker and column_name = any(incoming.source_columns))
    -- An API may omit a null field from every row of a small set of changes.
    and (incoming.digest is not null or incoming.table_name not in ('customer', 'staff'))
order by table_name, column_name
