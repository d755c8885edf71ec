-- Versions that the timeline no longer implies, such as after a correction.
delete from {dimension}
where {surrogate_key} in (
    select existing.{surrogate_key}
    from {existing} as existing
    where not exists (select from {expected} as expected where expected.{surrogate_key} = existing.{surrogate_key})
);
