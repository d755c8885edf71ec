mistakes:
  - hint: The late rentals reference the current version. They belong to the one effective at rented_at.
    replace: late.rented_at >= customer.effective_date and late.rented_at < customer.expiry_date
    with: customer.is_current
  - hint: An unknown customer got an inferred member for each rental. One is enough.
    replace: select distinct
    with: select
  - hint: The rentals of unknown customers are lost. Infer their members before you look up the surrogate keys.
    replace: where customer_id not in
    with: where false and customer_id not in
  - hint: A closed interval matches two versions at the instant of a change. Exclude the end, with < expiry_date.
    replace: < customer.expiry_date
    with: <= customer.expiry_date
