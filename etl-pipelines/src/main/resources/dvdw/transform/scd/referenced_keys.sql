-- Natural keys that new rows reference although their own row has not arrived. They become inferred members.
select referencing.{natural_key}
from {referencing_table} as referencing
where {is_in_batch_range}
    and referencing.{natural_key} is not null
    and not exists (select from {source_table} as member where member.{natural_key} = referencing.{natural_key})
