-- The temporary tables that the corrected_*.sql rules read, for one source table.

-- One row per extract. export_order is the only definition of "later" that the rules use.
create temporary table ordered_extract as
select *, dense_rank() over (order by export_time nulls first, coalesce(export_id, extract_id)) as export_order
from (
    select
        extract.*,
        batch.status = 'published' as is_published,
        is_time_stated,
        export.newest_event,
        -- Only an explicit export time can order an export before those that were read earlier.
        case
            when is_time_stated then export_time
            else max(export_time) over (order by coalesce(export_id, extract_id))
        end as export_time
    from etl.extract
    inner join etl.batch using (batch_id)
    left join etl.export using (export_id)
    where extract.table_name = {table_name}
) as timed_extract;

-- One row per entry that is not closed. The latest entries of a fault determine whether it is corrected.
create temporary table unclosed_entry as
select
    entry.*,
    extract.extract_id,
    extract.source_name,
    extract.is_published,
    rank() over fault = 1 as is_latest,
    first_value(extract.extract_id) over fault as latest_extract_id
from etl.error_entry as entry
inner join ordered_extract as extract using (batch_id, table_name, place)
where entry.table_name = {table_name} and closed_batch_id is null
window fault as (partition by fault_id order by export_order desc);

-- One row per pair of an extract with such entries and a later extract that may correct them. A pair is compared once:
-- in the batch that reads the second of the two.
create temporary table later_extract as
select
    earlier.extract_id,
    later.extract_id as later_extract_id,
    later.place as later_extract_name,
    later.source_columns,
    (not later.is_time_stated and later.newest_event < earlier.newest_event) is true
        and not exists (select from {change_log} where etl_batch_id = later.batch_id and etl_extract_id = later.extract_id)
        as is_stale
from ordered_extract as earlier
inner join ordered_extract as later on later.export_order > earlier.export_order
where earlier.extract_id in (select extract_id from unclosed_entry where is_latest)
    -- A peer's file does not correct this source's. A source with the same location may be this one, renamed.
    and (earlier.source_location = later.source_location or not etl.are_peers({table_name}, earlier.source_name, later.source_name))
    and (earlier.batch_id = {batch} or (later.batch_id = {batch} and (later.digest = (
        -- A duplicate of the last file published from its path corrects nothing that was logged in between.
        select digest
        from ordered_extract as previous
        where (previous.source_name, previous.place) = (later.source_name, later.place) and previous.is_published
        order by previous.extract_id desc
        limit 1
    )) is not true));

-- The planner underestimates the rules' row counts, and would scan unclosed_entry once per row.
create index on unclosed_entry (fault_id);
create index on unclosed_entry (row_key);
create index on unclosed_entry (anchor_key);
analyze ordered_extract, unclosed_entry, later_extract
