insert into {fact} (
    {columns: *}
)
select
    {columns: *}
from {expected} as expected
where {is_missing};
