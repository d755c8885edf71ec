-- One row per incoming key that identifies a different fact in the change log, or elsewhere in this export.
insert into etl.key_collision
with candidate as (
    select * from classified_row where may_collide and etl_state = 'present'
),

other_fact as (
    select {columns} from candidate
    union all
    select {columns} from {latest} where etl_state <> 'deleted' and {leading_key} in (select {leading_key} from candidate)
)

select distinct on (incoming.{leading_key})
    incoming.etl_batch_id,
    extract.table_name,
    incoming.{leading_key},
    extract.place,
    incoming.etl_line,
    {incoming_identity},
    {staged_identity}
from candidate as incoming
inner join other_fact as staged on {same_key}
inner join etl.extract on extract.extract_id = incoming.etl_extract_id
-- A source cannot correct a fact that it has never sent, so any difference from a peer's identity is a collision.
where incoming.is_appended and ({is_different_fact} or (incoming.is_new_to_source and {incoming_identity} <> {staged_identity}))
order by incoming.{leading_key}, incoming.etl_extract_id desc, incoming.etl_line desc
