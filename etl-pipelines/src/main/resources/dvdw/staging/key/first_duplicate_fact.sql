-- At most one row: a fact of a new source that a source which is no longer declared has loaded in another scope.
with oldest_fact as (
    select *
    from {landing}
    where etl_extract_id = any({extract_ids})
    order by {event_time}
    limit 1000
)

select code, extract.source_name
from oldest_fact as incoming
cross join lateral dw.key_text(incoming.{leading_key}) as code
cross join lateral (
    select etl.find_key_ids({table_name}, code)
    union
    select case when code ~ '^[0-9]+$' and length(code) < 19 then code::bigint end
) as candidate (id)
inner join {change_log} as staged on staged.{leading_key} = candidate.id
inner join etl.extract on extract.extract_id = staged.etl_extract_id
where staged.{leading_key} <> incoming.{leading_key}
    and staged.etl_batch_id < incoming.etl_batch_id
    and extract.source_name <> all({other_sources}::text[])
    and {incoming_identity} = {staged_identity}
limit 1
