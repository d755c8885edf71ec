-- A row that one store's snapshot lacked may arrive in another store's export, with a last_update before that deletion.
-- It has already been appended at the time of the deletion, which it supersedes. This appends it at its own time too.
insert into {change_log} ({change_log_columns})
select {copied_columns}
from classified_row as staged
where is_appended and precedes_deletion
