update lab.dim_customer as version
set expiry_date = incoming.changed_at, is_current = false
from lab.incoming
where incoming.customer_id = version.customer_id
    and version.is_current
    and (incoming.city, incoming.tier) is distinct from (version.city, version.tier);

insert into lab.dim_customer (customer_id, city, tier, effective_date, expiry_date, is_current)
select
    customer_id,
    city,
    tier,
    case when customer_id in (select customer_id from lab.dim_customer) then changed_at else '1900-01-01' end,
    '9999-12-31',
    true
from lab.incoming
where customer_id not in (select customer_id from lab.dim_customer where is_current);
