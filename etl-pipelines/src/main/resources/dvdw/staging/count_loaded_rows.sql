-- Counts the rows of one source's extracts that the batch has appended to the change log.
select count(*) from {change_log} where etl_batch_id = {batch_id} and etl_extract_id = any({extract_ids}) and etl_line > 0
