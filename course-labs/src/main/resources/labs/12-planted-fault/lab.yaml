mistakes:
  - hint: This finds versions that overlap. Others leave a gap, and a rental in a gap is lost.
    replace: <> next_effective_date or first_effective_date <> '1900-01-01'
    with: "> next_effective_date"
  - hint: The versions are contiguous, but check both ends of the history too. The last version has no next one.
    replace: [", 1, '9999-12-31'", " or first_effective_date <> '1900-01-01'"]
    with: ["", ""]
  - hint: A history can also begin too late. The first version must start on 1900-01-01.
    replace: " or first_effective_date <> '1900-01-01'"
    with: ""
