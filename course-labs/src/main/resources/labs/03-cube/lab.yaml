mistakes:
  - hint: coalesce cannot distinguish a total from a film with no rating. grouping() can.
    replace: "'unrated'"
    with: "'all'"
  - hint: ROLLUP follows one hierarchy, so it has no totals by rating. CUBE has every combination.
    replace: cube
    with: rollup
  - hint: The slice is correct, but the dice is missing. Keep only films of 90 minutes or more.
    replace: and film.length >= 90
    with: ""
