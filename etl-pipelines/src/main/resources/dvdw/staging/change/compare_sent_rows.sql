-- Compares an export's last row of each shared key with the row that its source sent before. One row per key.
create temporary table sent_row as
with last_row as (
    select distinct on ({key})
        landed.*, array[{key}] as row_key, to_jsonb(landed) as sent_row, count(*) over (partition by {key}) = 1 as is_only_row
    from {incoming} as landed
    where exists (select from etl.shared_row where table_name = {table_name} and row_key = array[{key}])
    order by {key}, nullif(etl_changed_at, dw.beginning_of_time()) desc nulls first, etl_extract_id desc, etl_line desc
)

select
    incoming.*,
    previous.is_held is not true and incoming.etl_state = 'present' as is_new_to_source,
    -- The source has not changed the row, or has deleted a row that a peer still has.
    case
        when incoming.etl_state = 'deleted' then exists (
            select from etl.shared_row
            where (table_name, row_key) = ({table_name}, incoming.row_key) and source_name <> {source_name} and dropped_at is null
        )
        else (previous.is_held and previous.is_repeated and not {is_backfill}) is true
    end as is_ignored,
    -- Whether last_update orders the row among the peers' rows. Null if it has decreased, which the usual rules decide.
    case
        when incoming.etl_state = 'deleted' then false
        when previous.is_held is not true or incoming.last_update > previous.last_update then true
        when incoming.last_update = previous.last_update then false
    end as is_update_time_usable
from last_row as incoming
left join lateral (
    select dropped_at is null as is_held, staged.last_update, {same_row} or (incoming.is_only_row and {same_values}) as is_repeated
    from etl.shared_row as shared
    cross join lateral jsonb_populate_record(null::{change_log}, shared.sent_row) as staged
    where (shared.table_name, shared.row_key, shared.source_name) = ({table_name}, incoming.row_key, {source_name})
    limit 1
) as previous on true
