-- One row per simulated day on which a published load read the sources.
select distinct (as_of at time zone 'UTC')::date
from etl.batch
where status = 'published' and as_of is not null
