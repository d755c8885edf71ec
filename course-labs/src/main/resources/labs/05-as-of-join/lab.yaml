mistakes:
  - hint: This joins to the current version, which restates history. Find the version effective at rented_at.
    replace: &effective_range rental.rented_at >= customer.effective_date and rental.rented_at < customer.expiry_date
    with: customer.is_current
  - hint: A closed interval matches two versions at the instant of a change. Exclude the end, with < expiry_date.
    replace: < customer.expiry_date
    with: <= customer.expiry_date
  - hint: A version is effective from its first instant. Compare with >= effective_date and < expiry_date.
    replace: *effective_range
    with: rental.rented_at > customer.effective_date and rental.rented_at <= customer.expiry_date
  - hint: An inner join loses the rentals of unknown customers. Keep them, with the key 0.
    replace: left join
    with: inner join
  - hint: A fact's foreign key is never null. Give the rentals of unknown customers the key 0.
    replace: coalesce(customer.customer_key, 0)
    with: customer.customer_key
