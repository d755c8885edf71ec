-- Customers with a new row of their own, or of an address, city or country that they ever had.
with changed_city as (
    select city_id from staging.city where etl_batch_id >= {since}
    union
    select city_id from staging.city
    where country_id in (select country_id from staging.country where etl_batch_id >= {since})
),

changed_address as (
    select address_id from staging.address where etl_batch_id >= {since}
    union all
    select address_id from staging.address where city_id = any(array(select city_id from changed_city))
)

select customer_id from staging.customer where etl_batch_id >= {since}
union all
select customer_id from staging.customer where address_id in (select address_id from changed_address)
