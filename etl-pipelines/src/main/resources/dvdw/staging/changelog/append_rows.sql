-- Appends rows to the change log.
insert into {change_log} ({change_log_columns})
select {change_log_columns}
from {appended_rows} as appended
order by {key}
