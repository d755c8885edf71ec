-- Adds one source's counts to those of its table and batch.
insert into etl.table_load as total
values (
    {batch_id}, {table_name}, {rows_read}, {rows_loaded}, {rows_unchanged}, {rows_rejected}, {rows_deleted}, {rows_retained},
    {amount_read}, {amount_unchanged}, {changed_sources}::text[]
)
on conflict (batch_id, table_name) do update
set rows_read = total.rows_read + excluded.rows_read,
    rows_loaded = total.rows_loaded + excluded.rows_loaded,
    rows_unchanged = total.rows_unchanged + excluded.rows_unchanged,
    rows_rejected = total.rows_rejected + excluded.rows_rejected,
    rows_deleted = total.rows_deleted + excluded.rows_deleted,
    rows_retained = total.rows_retained + excluded.rows_retained,
    amount_read = total.amount_read + excluded.amount_read,
    amount_unchanged = total.amount_unchanged + excluded.amount_unchanged,
    changed_sources = total.changed_sources || excluded.changed_sources
