-- Two rows per appended row: its own position in the change log, and that of its baseline.
(
    select {key}, etl_changed_at, etl_extract_id, etl_line from classified_row where is_appended
    union all
    select {key}, baseline_changed_at, baseline_extract_id, baseline_line from classified_row where is_appended
)
