-- One row per stored version whose facts need a new key lookup, with the event time from which they do.
-- If the version is deleted or changed, that is its start. If it only expires earlier, that is its new end.
insert into {revised}
select
    existing.{surrogate_key},
    case when comparison.is_replaced then existing.effective_date else expected.expiry_date end
from {existing} as existing
left join {expected} as expected on expected.{surrogate_key} = existing.{surrogate_key}
cross join lateral (
    select (
        {type2_columns: expected.*}
    ) is distinct from (
        {type2_columns: existing.*}
    ) as is_replaced
) as comparison
where comparison.is_replaced or expected.expiry_date < existing.expiry_date;

analyze {revised} ({surrogate_key});
