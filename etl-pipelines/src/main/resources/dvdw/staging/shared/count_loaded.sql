-- Counts the landed rows that changed a member, or corrected an observation. The others repeated known values.
select count(*)
from (
    select etl_extract_id, etl_line
    from new_observation
    inner join member_state using (etl_extract_id, etl_line)
    where is_change
    union
    select etl_extract_id, etl_line
    from new_observation
    where etl_checksum in (select etl_checksum from replaced_observation)
) as loaded
