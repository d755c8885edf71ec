mistakes:
  - hint: Without the weight, rental_price counts in full for each category, and the sum exceeds the total.
    replace: " * bridge.weight"
    with: ""
  - hint: count(*) counts rows of the bridge. A film in two categories under one top level is still rented once.
    replace: distinct rental.rental_id
    with: "*"
  - hint: Each rental's allocation was rounded, and the errors accumulate. Round the sum.
    replace: round(sum(rental.rental_price * bridge.weight), 2)
    with: sum(round(rental.rental_price * bridge.weight, 2))
