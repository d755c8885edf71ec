-- A rebuild replaces only the rows that differ. Replacing all would double the table's size on disk.
delete from {fact} as stored
where not exists (
    select from {expected} as expected
    where expected.{key} = stored.{key} and (
        {columns: expected.*}
    ) is not distinct from (
        {columns: stored.*}
    )
);
