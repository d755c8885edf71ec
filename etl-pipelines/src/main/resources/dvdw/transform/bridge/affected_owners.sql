-- One row per affected owner, such as a film.
create temporary table {affected_keys} on commit drop as
select owner.{owner_key}, owner.{owner_id}
from {owners} as owner
inner join {affected_owners} as affected using ({owner_id});

analyze {affected_keys} ({owner_id});
