-- The staged facts whose row was skipped for an empty cell, and that no other landed row replaces.
select count(*) as fact_count, dw.key_text(min(staged.{key})) as first_key
from {latest} as staged
where staged.{key} = any({skipped_keys})
    and staged.etl_state = 'present'
    and not exists (select from {incoming} as incoming where {same_key})
