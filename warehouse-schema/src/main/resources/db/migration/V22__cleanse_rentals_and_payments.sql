-- Payment types in their common spellings, and each event's local time.
create function staging.clean_payment_type(raw text) returns text
language sql immutable parallel safe
return case
    when staging.clean_code(raw) is null then 'rent'
    when staging.clean_code(raw) ~ '^(rent(al)?s?( ?(fee|charge|payment)s?)?|hire|payment|租金|租赁|租借)$' then 'rent'
    -- Some sources put the payment's method under this name.
    when staging.clean_code(raw) ~ ('^(cash|card|(credit|debit) ?card|debit|visa|mastercard|amex|cheque|check|mobile|paypal'
        || '|现金|刷卡|银行卡|微信|支付宝)$') then 'rent'
    when staging.clean_code(raw) ~ '^((late|overdue)( ?(return )?(fee|charge|fine)s?)?|fines?|滞纳金|逾期费|逾期罚款)$'
        then 'late fee'
    when staging.clean_code(raw) ~ ('^((security |rental )?deposits?( (refund(ed)?|return(ed)?))?|(refunded|returned) deposit'
        || '|押金|退押金|押金退还|保证金)$') then 'deposit'
    when staging.clean_code(raw) ~ '^((partial |full )?refund(s|ed)?|charge ?backs?|退款|退费)$' then 'refund'
    else staging.clean_code(raw)
end;
comment on function staging.clean_payment_type is 'rent, late fee, deposit or refund. No type is rent, and an unknown one stays as it is.';

create or replace view staging.clean_rental as
select
    rental_id,
    inventory_id,
    customer_id,
    staff_id,
    rental_date as rented_at,
    return_date as returned_at,
    rental_price,
    etl_batch_id,
    staging.local_time(rental_date, etl_utc_offsets[1], (select is_timezone_set from etl.warehouse)) as rented_local,
    staging.local_time(return_date, etl_utc_offsets[2], (select is_timezone_set from etl.warehouse)) as returned_local
from staging.rental_latest
where etl_state <> 'deleted';

create or replace view staging.clean_payment as
select
    payment_id,
    rental_id,
    customer_id,
    staff_id,
    payment_date as paid_at,
    amount,
    code.payment_method,
    code.payment_type,
    etl_batch_id,
    staging.local_time(payment_date, etl_utc_offsets[1], (select is_timezone_set from etl.warehouse)) as paid_local
from staging.payment_latest as payment
-- PostgreSQL memoizes a lateral subquery, so it cleanses each spelling once. "offset 0" keeps this one from being inlined.
cross join lateral (
    select
        coalesce(staging.clean_code(payment.payment_method), 'unknown') as payment_method,
        staging.clean_payment_type(payment.payment_type) as payment_type
    offset 0
) as code
where etl_state <> 'deleted';

comment on column dw.fact_payment.revenue is 'What it adds to revenue: the amount of rent or a late fee, minus that of a refund, and 0 for any other type.';
comment on column dw.fact_payment.payment_type is 'rent, late fee, deposit or refund; rent if the source has none. Any other was accepted as unknown.';
