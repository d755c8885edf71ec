-- One row per batch and check that ran on it.
select batch_id, check_name, dimension, outcome, offending_rows, message, advice, sample
from etl.quality_result
where {filter}
order by dimension, check_name, batch_id
