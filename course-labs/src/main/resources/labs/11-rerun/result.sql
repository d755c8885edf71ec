select 'daily_revenue' as "table", null as payment_id, paid_on, revenue from lab.daily_revenue
union all
select 'fact_payment', payment_id, paid_on, revenue from lab.fact_payment
