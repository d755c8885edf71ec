select rental.rental_id, coalesce(customer.customer_key, 0) as customer_key
from lab.new_rental as rental
left join lab.dim_customer as customer
    on customer.customer_id = rental.customer_id
    and rental.rented_at >= customer.effective_date and rental.rented_at < customer.expiry_date
