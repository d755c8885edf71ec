-- One row per change of an affected employee, and per start or end of a tenure as store manager.
with employee as (
    select * from staging.clean_staff
    where staff_id = any(array(select staff_id from touched_dim_staff))
),

tenure as (
    select manager_staff_id as staff_id, valid_from, valid_to
    from staging.clean_store
    where not is_deleted
),

change_point as (
    select staff_id, valid_from as changed_at from employee
    union
    select staff_id, unnest(array[valid_from, valid_to]) from tenure
),

manager_state as (
    select distinct change_point.staff_id, change_point.changed_at
    from change_point
    inner join tenure
        on tenure.staff_id = change_point.staff_id
        and change_point.changed_at >= tenure.valid_from and change_point.changed_at < tenure.valid_to
)

select
    employee.staff_id,
    change_point.changed_at as valid_from,
    employee.is_deleted,
    employee.first_name,
    employee.last_name,
    employee.store_id,
    manager_state.staff_id is not null as is_manager,
    employee.is_active
from change_point
inner join employee
    on employee.staff_id = change_point.staff_id
    and change_point.changed_at >= employee.valid_from and change_point.changed_at < employee.valid_to
left join manager_state
    on manager_state.staff_id = change_point.staff_id and manager_state.changed_at = change_point.changed_at
