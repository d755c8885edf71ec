-- One row per version of a staff member.
select
    coalesce(staff.staff_code, staff.staff_id::text) as staff_id,
    staff.version,
    staff.effective_date at time zone 'UTC' as effective_date,
    staff.expiry_date at time zone 'UTC' as expiry_date,
    staff.is_current,
    staff.is_inferred,
    staff.is_deleted,
    staff.first_name,
    staff.last_name,
    coalesce(store.store_code, store.store_id::text) as store_id,
    staff.is_manager,
    staff.is_active
from dw.dim_staff as staff
left join dw.dim_store as store on store.store_id = staff.store_id
where staff_key <> 0
order by length(staff.staff_code), staff.staff_code collate "C", staff.staff_id, staff.version
