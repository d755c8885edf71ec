mistakes:
  - hint: Repeated payments were loaded twice. Replace each by its payment_id.
    answer: |
      insert into lab.fact_payment select * from lab.incoming;
      insert into lab.daily_revenue select paid_on, sum(revenue) from lab.incoming group by paid_on;
  - hint: Skipping known payments avoids duplicates, but also skips their corrections.
    replace:
      - delete from lab.fact_payment where payment_id in (select payment_id from lab.incoming);
      - select * from lab.incoming
    with:
      - ""
      - select * from lab.incoming where payment_id not in (select payment_id from lab.fact_payment)
  - hint: A corrected payment moved to another day, and the old day's total still counts it. Recompute both days.
    replace: select paid_on from lab.fact_payment where
    with: select paid_on from lab.fact_payment where false and
