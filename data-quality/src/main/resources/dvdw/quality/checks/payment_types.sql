-- Values of payment_type other than rent, late fee, deposit and refund. They are excluded from revenue.
-- dimension: accuracy
-- severity: block
-- threshold: 0
-- advice: Map each value with the source's or the table's "values" in dvdw.yaml, as in
-- values: {payment_type: {membership: rent, goodwill: refund}}.
select
    payment_type,
    count(*) as payments,
    sum(amount) as amount
from {fact_payment} as payment
where payment_type not in ('rent', 'late fee', 'deposit', 'refund')
    -- Skips payments that were recomputed only because their rental changed: their own batch checked them.
    and etl_batch_id >= {since}
group by payment_type
order by payment_type
