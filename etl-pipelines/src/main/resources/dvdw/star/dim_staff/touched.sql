-- Employees with a new row of their own, or of a store that they ever managed.
select staff_id from staging.staff where etl_batch_id >= {since}
union all
select manager_staff_id from staging.store
where store_id in (select store_id from staging.store where etl_batch_id >= {since})
    and manager_staff_id in (select staff_id from staging.staff)
