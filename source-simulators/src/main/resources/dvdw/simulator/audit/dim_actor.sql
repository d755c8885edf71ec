-- One row per actor.
select
    actor_id,
    first_name,
    last_name
from dw.dim_actor
where actor_key <> 0
order by actor_id
