-- Days, or a whole batch, in which every payment is zero.
-- dimension: accuracy
-- severity: block
-- threshold: 20
-- advice: Check whether the source now stores its amounts in another column, or its export omits them.
--
-- The threshold is the minimum number of payments.
with daily_zero_count as materialized (
    select
        payment_date::date as day,
        count(*) as payments,
        count(*) filter (
            where (select min(etl_batch_id) from staging.payment where payment_id = zero_payment.payment_id) = etl_batch_id
        ) as new_payments
    from {staged_payment} as zero_payment
    where amount = 0 and etl_state = 'present' and etl_changed_at is not null
    group by day
),

zero_day as materialized (
    select day
    from daily_zero_count
    where (select amount from dw.fact_payment where payment_date_key = dw.date_key(day) and amount <> 0 limit 1) is null
),

zero_day_total as (
    select day, (select count(*) from dw.fact_payment where payment_date_key = dw.date_key(day)) as payments
    from zero_day
)

select day as first_day, day as last_day, payments
from zero_day_total
where payments >= {threshold}
union all
-- The batch as a whole: a small business has too few payments per day, and an hourly load contains only part of a day.
-- Existing payments that were updated to zero are excluded, unless their whole day is zero.
select min(day), max(day), sum(payments)
from daily_zero_count
having sum(case when day in (table zero_day) then payments else new_payments end) >= {threshold}
    and not exists (select from zero_day_total where payments >= {threshold})
    and not exists (select from {staged_payment} as payment where amount <> 0)
order by first_day
