select customer_id, city, tier, effective_date, expiry_date, is_current
from lab.dim_customer
order by customer_id, effective_date
