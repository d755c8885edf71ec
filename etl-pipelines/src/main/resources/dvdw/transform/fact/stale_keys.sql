-- Facts that reference a dimension version which was deleted, changed, or now expires before their event time.
select fact.{key}
from {fact} as fact
inner join {revised} as revised using ({surrogate_key})
where fact.{event_time} >= revised.since
    -- Implied by the condition above, but lets the date index limit a recent change to recent facts.
    -- A fact's date is its source's, which may be one day before the date in the session's time zone.
    and fact.{date_key} between (select dw.date_key(min(since)::date - 1) from {revised}) and 99991231
