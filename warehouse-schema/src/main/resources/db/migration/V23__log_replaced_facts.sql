-- Schema version 15 let a fact replace another that had the same key. Each one that was lost becomes an open conflict.
-- No later row can correct it, so it names the key's column, and stays open until it is dismissed.
insert into etl.error_log (batch_id, table_name, kind, place, line, row_key, column_name, reason, raw_text)
with lost_fact (table_name, row_key, etl_extract_id, etl_line, raw_text) as (
    (
        select distinct on (rental_id, lost.rental_date)
            'rental', rental_id, lost.etl_extract_id, lost.etl_line,
            format('rental_id=%s, rental_date=%s, inventory_id=%s, customer_id=%s', rental_id, lost.rental_date, lost.inventory_id, lost.customer_id)
        from staging.rental as lost
        inner join staging.rental_latest as kept using (rental_id)
        where lost.etl_state = 'present' and kept.etl_state <> 'deleted' and lost.rental_date <> kept.rental_date
            and (lost.customer_id, lost.inventory_id) <> (kept.customer_id, kept.inventory_id)
    )
    union all
    (
        select distinct on (payment_id, lost.payment_date)
            'payment', payment_id, lost.etl_extract_id, lost.etl_line,
            format('payment_id=%s, payment_date=%s, customer_id=%s, amount=%s', payment_id, lost.payment_date, lost.customer_id, lost.amount)
        from staging.payment as lost
        inner join staging.payment_latest as kept using (payment_id)
        where lost.etl_state = 'present' and kept.etl_state <> 'deleted' and lost.payment_date <> kept.payment_date
            and (lost.customer_id, lost.rental_id) <> (kept.customer_id, kept.rental_id)
    )
)

select
    batch_id, lost_fact.table_name, 'conflict', place, etl_line, row_key, lost_fact.table_name || '_id',
    'a row with another time and another customer or copy has the same key, and replaced it', raw_text
from lost_fact
inner join etl.extract on extract_id = etl_extract_id
inner join etl.batch using (batch_id)
where status = 'published'
    and not exists (
        select from etl.error_log
        where (batch_id, table_name, place, line) = (extract.batch_id, extract.table_name, extract.place, etl_line)
            and closed_batch_id is null
    )
order by etl_extract_id, etl_line;
