-- Expires, renumbers or overwrites the stored versions that differ.
update {dimension} as stored
set
    {columns: * = expected.*}
from {expected} as expected
where expected.is_changed and ({version_key: stored.*}) = ({version_key: expected.*});

-- New versions get their surrogate key from the identity column.
insert into {dimension} (
    {columns: *}
)
select
    {columns: *}
from {expected}
where {surrogate_key} is null;
