-- One row per actor, in its latest state.
select actor_id, is_deleted, first_name, last_name
from staging.clean_actor
