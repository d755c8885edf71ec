-- Files that end at line 65,536 or 1,048,576, where a spreadsheet truncates a longer one.
-- dimension: completeness
-- severity: block
-- threshold: 0
-- advice: Export the file again, and load it without saving it in a spreadsheet.
select place, row_count
from etl.extract
where batch_id = {batch}
    and is_truncated
    -- Only the last part of an export: earlier parts may have been split at that line on purpose.
    and extract_id = export_id
order by extract_id
