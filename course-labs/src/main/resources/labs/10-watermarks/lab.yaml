mistakes:
  - hint: Deleted rows exist only in the warehouse. Use a full join, and let their null last_update pass your filter.
    replace: full join
    with: left join
  - hint: Some returns did not change last_update. Compare returned_at too, with IS DISTINCT FROM, as it can be null.
    replace: is distinct from
    with: <>
  - hint: Rows updated after the watermark differ now, but tonight's load will fetch them.
    replace: (source.last_update > watermark.newest_stamp) is not true
    with: "true"
