-- The planner estimates any array at ten keys, and would choose nested loops over what may be millions.
set local enable_nestloop = off;

-- One row per state of an affected member. A member with no state yet gets one empty, inferred state.
create temporary table {timeline} on commit drop as
select
    affected.{natural_key},
    coalesce({valid_from}, dw.beginning_of_time()) as effective_date,
    {attributes: state.*},
    state.{natural_key} is null as is_inferred,
    coalesce(state.is_deleted, false) as is_deleted
from {affected_keys} as affected
left join ({timeline_query}) as state on state.{natural_key} = affected.{natural_key};

reset enable_nestloop;

analyze {timeline} ({natural_key});
