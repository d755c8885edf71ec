-- One row per month with a rental or a payment, newest first. Each month costs an index lookup, not a scan.
with months as (
    select month_start, min(date_key) as min_date_key, max(date_key) as max_date_key
    from dw.dim_date
    where date_key <> 0 and (select today from analytics.warehouse) is not null
    group by month_start
)

select to_char(month_start, 'YYYY-MM') as month
from months
where (select min(rental_date_key) from dw.fact_rental where rental_date_key >= min_date_key) <= max_date_key
    or (select min(payment_date_key) from dw.fact_payment where payment_date_key >= min_date_key) <= max_date_key
order by month_start desc
