-- Customers, staff, copies, films and stores that have been referenced for days but are still missing from the source.
-- dimension: completeness
-- severity: warn
-- threshold: 3
-- advice: Load the source table of these inferred members. Their facts are already counted, and get the attributes then.
--
-- The threshold is in days before the as-of. A fact has the unknown film or store only while its copy is inferred.
-- A business without a staff or store table identifies them by their keys alone, so they are not reported.
with old_rental as not materialized (
    select * from dw.fact_rental where rented_at < {as_of} - {threshold} * interval '1 day'
),

old_payment as not materialized (
    select * from dw.fact_payment where paid_at < {as_of} - {threshold} * interval '1 day'
)

select 'customer' as member, customer_id as id
from dw.dim_customer as customer
where is_inferred
    and (exists (select from old_rental where customer_key = customer.customer_key)
        or exists (select from old_payment where customer_key = customer.customer_key))
union all
select 'employee', staff_id
from dw.dim_staff as staff
where is_inferred and exists (select from staging.staff)
    and staff_key in (select staff_key from old_rental union all select staff_key from old_payment)
union all
select 'disc', inventory_id
from dw.dim_copy
where is_inferred and copy_key in (select copy_key from old_rental)
union all
select 'film', film_id
from dw.dim_film
where is_inferred and film_key in (select film_key from old_rental)
union all
select 'store', store_id
from dw.dim_store
where is_inferred and exists (select from staging.store)
    and store_key in (select store_key from old_rental)
