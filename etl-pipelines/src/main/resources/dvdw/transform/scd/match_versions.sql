-- The stored versions of the affected members, read once.
create temporary table {existing} on commit drop as
select stored.*
from {affected_keys} as affected
inner join {dimension} as stored on stored.{natural_key} = affected.{natural_key};

analyze {existing} ({surrogate_key});

-- One row per expected version. It keeps the surrogate key of the stored version with the same natural key and,
-- for Type 2, the same effective date. A new version has none yet.
create temporary table {expected} on commit drop as
select
    existing.{surrogate_key},
    {columns: expected.*},
    existing.{surrogate_key} is not null and (
        {columns: expected.*}
    ) is distinct from (
        {columns: existing.*}
    ) as is_changed
from ({expected_versions}) as expected
left join {existing} as existing on ({version_key: existing.*}) = ({version_key: expected.*})
order by {version_key: expected.*};

analyze {expected} ({surrogate_key});
