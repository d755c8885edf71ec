-- Records all but the last of each key's candidate changes as superseded, so that the _latest view needs no sort.
-- A candidate may be listed more than once, hence rank and distinct.
insert into {superseded}
select distinct {key}, etl_changed_at, etl_extract_id, etl_line
from (
    select
        {key},
        etl_changed_at,
        etl_extract_id,
        etl_line,
        rank() over (partition by {key} order by etl_changed_at desc, etl_extract_id desc, etl_line desc) as recency
    from {candidates} as candidate
    where etl_changed_at is not null
) as change
where recency > 1
order by {key}
