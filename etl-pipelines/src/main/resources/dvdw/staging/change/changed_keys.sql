-- One row per incoming key that must be classified. Most rows of a full export equal their baseline, and are excluded.
create temporary table changed_key as
select distinct {key}
from {incoming} as incoming
where not exists (select from {baseline} as staged where {same_key} and {same_row})
