select customer.city, film.rating, sum(payment.amount) as rent
from dw.fact_payment as payment
inner join dw.dim_customer as customer using (customer_key)
inner join dw.dim_film as film using (film_key)
where payment.payment_type = 'rent'
group by customer.city, film.rating
