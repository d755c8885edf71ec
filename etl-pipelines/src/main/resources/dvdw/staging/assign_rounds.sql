-- Successive exports are staged in rounds: round N takes each key's rows from the Nth export that changes the key.
-- Keys are independent, so this equals staging the exports one by one, in far fewer statements. One row per landed row.
create temporary table round_row as
with landed as (
    select incoming.*, export_id, count(*) over (partition by {key}, export_id) = 1 as is_only_row
    from {incoming} as incoming
    inner join etl.extract on extract_id = etl_extract_id
),

compared as (
    select
        *,
        is_only_row and lag(is_only_row) over exports
            and row({columns}, etl_state, etl_absent_columns)::text = lag(row({columns}, etl_state, etl_absent_columns)::text) over exports
            as repeats_previous_export
    from landed
    window exports as (partition by {key} order by export_id)
)

select {change_log_columns}, dense_rank() over (partition by {key} order by export_id) as round
from compared
where repeats_previous_export is not true
