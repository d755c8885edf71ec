mistakes:
  - hint: The previous version is not always the previous city, because a change of tier also creates a version.
    replace: earlier.city <> latest.city
    with: not earlier.is_current
  - hint: Type 3 keeps the value before the latest change, not the first one. Some customers moved and moved back.
    replace: ["earlier.city <> latest.city", "effective_date desc"]
    with: ["not earlier.is_current", "effective_date"]
  - hint: Filtering the rental's own version on is_current drops older rentals. Join the dimension a second time.
    replace: inner join current_version using (customer_id)
    with: inner join current_version using (customer_id) where rental_version.is_current
