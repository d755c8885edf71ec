-- One row per source and table that has been read.
select source_name, table_name, newest_stamp, newest_event, batch_id
from etl.watermark
order by source_name, table_name
