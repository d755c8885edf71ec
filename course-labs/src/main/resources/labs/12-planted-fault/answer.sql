with version as (
    select
        customer_id,
        expiry_date,
        lead(effective_date, 1, '9999-12-31') over history as next_effective_date,
        first_value(effective_date) over history as first_effective_date
    from lab.dim_customer
    window history as (partition by customer_id order by effective_date)
)

select distinct customer_id
from version
where expiry_date <> next_effective_date or first_effective_date <> '1900-01-01'
