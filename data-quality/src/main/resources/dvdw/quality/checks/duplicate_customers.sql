-- Probable duplicate customers: several accounts with the same name and phone.
-- dimension: uniqueness
-- severity: warn
-- threshold: 0
-- advice: Review them, and merge them in the source if they are one person. The warehouse never merges customers.
with accounts as not materialized (
    select customer_id, dw.likeness(first_name, last_name, phone)
    from dw.dim_customer
    where is_current and not is_deleted
),

duplicate_match_key as materialized (
    select distinct dw.likeness(first_name, last_name, phone)
    from {dim_customer} as changed
    where is_current and not is_deleted
        -- Excludes placeholder values such as "n/a" and "000".
        and phone ~ '[1-9]'
        and exists (
            select from accounts as other
            where other.likeness = dw.likeness(changed.first_name, changed.last_name, changed.phone)
                and other.customer_id <> changed.customer_id
        )
)

select
    min(customer_id) as customer_id,
    count(*) as accounts,
    array_to_string((array_agg(dw.key_text(customer_id) order by customer_id))[2:6], ' ') as also_as
from duplicate_match_key
inner join accounts using (likeness)
group by likeness
order by customer_id
