-- One row per member whose code or plain integer key equals the text.
select {natural_key}
from {dimension}
where {natural_key} = any(array(select etl.find_key_ids({entity}, {key_text})) || {integer_key}::bigint)
group by {natural_key}
