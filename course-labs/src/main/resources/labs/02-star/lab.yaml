mistakes:
  - hint: >
      This is each customer's current city, which is all that the source stores.
      The payment's customer_key references the city at the time.
    replace: dw.dim_customer as customer using (customer_key)
    with: >
      dw.dim_customer as paid_as using (customer_key)
      inner join dw.dim_customer as customer on customer.customer_id = paid_as.customer_id and customer.is_current
  - hint: Filtering on is_current drops every payment made under an earlier version. The surrogate key alone is enough.
    replace: where
    with: where customer.is_current and
  - hint: This includes late fees, deposits and refunds. Keep only the payment_type 'rent'.
    replace: where payment.payment_type = 'rent'
    with: ""
