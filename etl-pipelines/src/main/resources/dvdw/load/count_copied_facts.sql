-- Samples the facts of a source's first batch within its peers' period, and counts those that a peer has too. One row.
with peer_fact as not materialized (
    select {event_time} as event_time, {fact_identity} as fact_identity, source_name
    from {latest}
    inner join etl.extract on extract_id = etl_extract_id
    where etl_state <> 'deleted' and source_name = any({peer_sources})
),

sampled_fact as materialized (
    select *
    from {change_log}
    where not exists (
            select from etl.export where table_name = {table_name} and source_name = {source_name} and batch_id < {batch_id}
        )
        and etl_batch_id = {batch_id}
        and etl_state = 'present'
        and etl_extract_id in (select extract_id from etl.extract where source_name = {source_name})
        and {event_time} between (select min(event_time) from peer_fact) and (select max(event_time) from peer_fact)
    order by hashint8({leading_key})
    limit {sample_size}
),

-- Materialized, so that keys are looked up only for the facts at a sampled time.
simultaneous_fact as materialized (
    select * from peer_fact where event_time = any(array(select {event_time} from sampled_fact)) and exists (table sampled_fact)
)

select
    count(distinct row_key) as sampled_count,
    count(distinct row_key) filter (where source_name is not null) as copied_count,
    min(source_name) as peer_source
from (select {leading_key} as row_key, {event_time} as event_time, {fact_identity} as fact_identity from sampled_fact) as sampled
left join simultaneous_fact using (event_time, fact_identity)
