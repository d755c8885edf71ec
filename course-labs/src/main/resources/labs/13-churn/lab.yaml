mistakes:
  - hint: June's rentals leak into May's answer. Count only what had happened by the end of 31 May.
    replace: where rented_at < '2015-06-01'
    with: ""
  - hint: This is a stage per version, so a customer who moved seems to have churned. Group by customer_id alone.
    replace: group by customer_id
    with: group by customer_id, customer_key
  - hint: A rental exactly 30 or 90 days ago is still within the threshold. Compare with <=.
    replace: <=
    with: <
