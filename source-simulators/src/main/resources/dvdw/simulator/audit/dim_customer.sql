-- One row per version of a customer.
select
    coalesce(customer.customer_code, customer.customer_id::text) as customer_id,
    customer.version,
    customer.effective_date at time zone 'UTC' as effective_date,
    customer.expiry_date at time zone 'UTC' as expiry_date,
    customer.is_current,
    customer.is_inferred,
    customer.is_deleted,
    customer.first_name,
    customer.last_name,
    customer.email,
    customer.phone,
    customer.address,
    customer.district,
    customer.postal_code,
    customer.city,
    customer.country,
    coalesce(store.store_code, store.store_id::text) as store_id,
    customer.membership_tier,
    customer.is_active
from dw.dim_customer as customer
left join dw.dim_store as store on store.store_id = customer.store_id
where customer_key <> 0
order by length(customer.customer_code), customer.customer_code collate "C", customer.customer_id, customer.version
