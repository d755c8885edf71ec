with customer_recency as (
    select
        customer_id,
        date '2015-05-31' - min(rented_at::date) as days_since_first,
        date '2015-05-31' - max(rented_at::date) as days_since_last
    from dw.fact_rental
    inner join dw.dim_customer using (customer_key)
    where rented_at < '2015-06-01'
    group by customer_id
)

select
    customer_id,
    case
        when days_since_first <= 30 then 'new'
        when days_since_last <= 30 then 'active'
        when days_since_last <= 90 then 'dormant'
        else 'churned'
    end as stage
from customer_recency
