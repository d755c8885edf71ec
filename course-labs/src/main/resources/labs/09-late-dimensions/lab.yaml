mistakes:
  - hint: The history is correct, but the rentals after each move still reference the old version.
    replace: and rental.rented_at >= first_part.expiry_date
    with: and false
  - hint: The late version was made the current one, and overlaps those after it. It ends where the split one ended.
    replace: original.expiry_date, original.is_current
    with: "'9999-12-31', true"
  - hint: A rental at the exact time of the move belongs to the new version. Compare with >=.
    replace: ">= first_part.expiry_date"
    with: "> first_part.expiry_date"
