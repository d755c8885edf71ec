mistakes:
  - hint: >
      Joining the two facts row by row repeats a rental for each of its payments.
      Aggregate each fact by store and month first.
    answer: &joined |
      select store_id, month_start, count(*) as rentals, sum(revenue) as revenue
      from dw.fact_rental as rental
      inner join dw.fact_payment using (rental_id)
      inner join dw.dim_store as store on store.store_key = rental.store_key
      inner join dw.dim_date on date_key = rental_date_key
      group by store_id, month_start
  - hint: The rentals are correct, but revenue falls in the rental's month. It belongs to the payment's.
    answer: *joined
    replace: count(*)
    with: count(distinct rental_id)
  - hint: amount counts deposits and refunds as income. Sum revenue.
    replace: sum(revenue)
    with: sum(amount)
