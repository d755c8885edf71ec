mistakes:
  - hint: Shelves with no rentals are missing, and they are the slowest of all. Start from the copies, with a left join.
    replace: left join
    with: inner join
  - hint: This counts copies where they are today. A copy that left in June was still held in June.
    replace: greatest(effective_date, acquired_at, '2015-06-01') < least(expiry_date, '2015-07-01')
    with: is_current
  - hint: Integer division truncates. Cast one operand to numeric.
    replace: ::numeric
    with: ""
