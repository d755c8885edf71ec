-- Payments whose amount is zero, negative or far above the median.
-- dimension: accuracy
-- severity: warn
-- threshold: 100
-- advice: Check for a misplaced decimal separator, or a refund without its payment_type. The amounts were loaded unchanged.
--
-- The threshold is a multiple of the median amount, so that it suits any currency.
-- The median comes from earlier batches if there are any: a batch in cents would pass against its own median.
with amount_sample as (
    (
        select true as is_earlier, amount
        from dw.fact_payment
        where {since} > 0 and {previous_as_of} is not null and etl_batch_id < {since}
        order by payment_id desc
        limit 1000
    )
    union all
    (select false, amount from dw.fact_payment order by payment_id desc limit 1000)
),

median as (
    select percentile_disc(0.5) within group (order by amount) as amount
    from amount_sample
    where amount > 0
    group by is_earlier
    order by is_earlier desc
    limit 1
)

select
    payment_id,
    payment_type,
    amount
from {fact_payment} as payment
where ((amount <= 0 and payment_type not in ('refund', 'deposit')) or abs(amount) > (select amount * {threshold} from median))
    -- Skips payments that were recomputed only because their rental changed: their own batch reported them.
    and etl_batch_id >= {since}
