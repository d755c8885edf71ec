-- Dismisses the selected open entries and the other open entries of their faults.
-- Returns the number of rows that this removes from etl.open_error.
with open_entry as (
    select * from etl.error_entry where closed_batch_id is null and dismissed_at is null
),

dismissal as (
    insert into etl.error_dismissal (error_id, dismissed_at, dismissed_by)
    select error_id, {dismissed_at}, {dismissed_by}
    from open_entry
    where fault_id in (select fault_id from open_entry where {is_selected})
    on conflict do nothing
    returning error_id
)

select count(*) from dismissal inner join etl.open_error using (error_id)
