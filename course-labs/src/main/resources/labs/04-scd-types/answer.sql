with current_version as (
    select
        latest.customer_id,
        latest.city,
        (
            select earlier.city
            from lab.dim_customer as earlier
            where earlier.customer_id = latest.customer_id and earlier.city <> latest.city
            order by earlier.effective_date desc
            limit 1
        ) as previous_city
    from lab.dim_customer as latest
    where latest.is_current
)

select
    rental.rental_id,
    current_version.city as type1_city,
    rental_version.city as type2_city,
    current_version.previous_city as type3_city
from lab.fact_rental as rental
inner join lab.dim_customer as rental_version using (customer_key)
inner join current_version using (customer_id)
