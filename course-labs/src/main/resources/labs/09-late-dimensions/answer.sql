insert into lab.dim_customer (customer_id, city, tier, effective_date, expiry_date, is_current)
select move.customer_id, move.city, original.tier, move.moved_at, original.expiry_date, original.is_current
from lab.late_move as move
inner join lab.dim_customer as original
    on original.customer_id = move.customer_id
    and move.moved_at > original.effective_date and move.moved_at < original.expiry_date;

update lab.dim_customer as original
set expiry_date = move.moved_at, is_current = false
from lab.late_move as move
where original.customer_id = move.customer_id
    and move.moved_at > original.effective_date and move.moved_at < original.expiry_date;

update lab.fact_rental as rental
set customer_key = second_part.customer_key
from lab.dim_customer as first_part
inner join lab.dim_customer as second_part
    on second_part.customer_id = first_part.customer_id and second_part.effective_date = first_part.expiry_date
where first_part.customer_key = rental.customer_key
    and rental.rented_at >= first_part.expiry_date;
