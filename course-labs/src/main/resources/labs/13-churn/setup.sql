-- The most active customer has no rentals from 10 February until June, and the second none in the 30 days to 31 May.
delete from dw.fact_rental as rental
using dw.dim_customer as version
inner join backstage.customer using (customer_id)
where version.customer_key = rental.customer_key
    and place <= 2
    and rental.rented_at >= case place when 1 then date '2015-02-10' else date '2015-05-01' end
    and rental.rented_at < '2015-06-01';

update dw.fact_rental
set rented_at = '2015-05-01 12:00', rental_date_key = 20150501, rental_time_key = 1200,
    returned_at = null, return_date_key = 0, rental_days = null
where rental_id = (
    select max(rental_id)
    from backstage.rental
    inner join backstage.customer using (customer_id)
    where place = 2 and rented_at < '2015-05-01'
);

grant select on dw.fact_rental, dw.dim_customer, dw.dim_date to student;
