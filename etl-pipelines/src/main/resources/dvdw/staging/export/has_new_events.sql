-- Whether an export contains an event that the warehouse lacks.
select exists (
    select
    from {incoming} as incoming
    where not exists (select from {latest} as staged where {same_key} and not {adds_event})
)
