-- No rows, with the key and the flags of sent_row.
(select {key}, false as is_new_to_source, false as is_ignored, false as is_update_time_usable from {change_log} where false)
