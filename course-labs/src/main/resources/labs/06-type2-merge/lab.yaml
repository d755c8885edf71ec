mistakes:
  - hint: <> misses a change to or from null. Compare with IS DISTINCT FROM.
    replace: is distinct from
    with: <>
  - hint: Unchanged customers got a version too. Only a changed city or tier creates one.
    replace: and (incoming.city, incoming.tier) is distinct from (version.city, version.tier)
    with: ""
  - hint: Older versions were expired again. Compare with the current version alone.
    replace: and version.is_current
    with: ""
  - hint: A version expires at the exact time at which the next begins. A second less leaves a gap.
    replace: expiry_date = incoming.changed_at
    with: expiry_date = incoming.changed_at - interval '1 second'
  - hint: A new customer's first version begins on 1900-01-01, or earlier rentals would find none.
    replace: "'1900-01-01'"
    with: changed_at
