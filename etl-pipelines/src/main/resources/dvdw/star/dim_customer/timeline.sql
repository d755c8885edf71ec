-- One row per change of an affected customer or of the customer's address.
-- "= any(array(...))" is pushed down below the history views' window functions, so only these keys are read.
with customer as (
    select * from staging.clean_customer
    where customer_id = any(array(select customer_id from touched_dim_customer))
),

residence as (
    select * from staging.located_address
    where address_id = any(array(select address_id from customer))
)

select
    customer.customer_id,
    greatest(customer.valid_from, residence.valid_from) as valid_from,
    customer.is_deleted,
    customer.first_name,
    customer.last_name,
    customer.email,
    coalesce(customer.phone, residence.phone) as phone,
    coalesce(customer.address, residence.address) as address,
    coalesce(customer.address2, residence.address2) as address2,
    coalesce(customer.district, residence.district) as district,
    coalesce(customer.postal_code, residence.postal_code) as postal_code,
    coalesce(customer.city, residence.city) as city,
    coalesce(customer.country, residence.country) as country,
    customer.store_id,
    customer.membership_tier,
    customer.is_active
from customer
left join residence
    on residence.address_id = customer.address_id
    and (residence.valid_from, residence.valid_to) overlaps (customer.valid_from, customer.valid_to)
    -- Later changes of the address do not apply to a deleted customer.
    and (not customer.is_deleted or residence.valid_from <= customer.valid_from)
