-- Days on which all payments have the same amount, although earlier amounts varied.
-- dimension: accuracy
-- severity: warn
-- threshold: 20
-- advice: Unless there was a flat-price promotion, check whether the source sends a default value instead of the amount.
--
-- The threshold is the minimum number of payments on a day.
with candidate_day as materialized (
    select payment_date_key as date_key, min(amount) as amount
    from {newest_fact_payment} as payment
    group by payment_date_key
    having min(amount) = max(amount) and min(amount) <> 0
)

select
    candidate_day.date_key,
    candidate_day.amount,
    day_total.payments
from candidate_day
cross join lateral (
    select count(*) as payments, bool_and(amount = candidate_day.amount) as is_constant
    from dw.fact_payment
    where payment_date_key = candidate_day.date_key
) as day_total
where day_total.is_constant
    and day_total.payments >= {threshold}
    -- Skips a business with a flat price: one where at least half of the previous 200 payments have this amount.
    and 0.5 > (
        select avg((amount = candidate_day.amount)::integer)
        from (
            select amount from dw.fact_payment where payment_date_key < candidate_day.date_key order by payment_date_key desc limit 200
        ) as previous_payment
    )
order by candidate_day.date_key
