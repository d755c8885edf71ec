-- One row per person whose id or code equals the search text, or whose name contains it.
select
    person.{natural_key},
    coalesce(person.{code}, person.{natural_key}::text) as key_text,
    analytics.person(person.first_name, person.last_name, person.{natural_key}) as name,
    case when store.store_id is not null then analytics.label(store.name, store.store_id) end as store,
    person.version as version_count
from {dimension} as person
left join dw.dim_store as store using (store_id)
where person.is_current
    and person.{natural_key} is not null
    and (
        lower(coalesce(person.{code}, person.{natural_key}::text)) = lower({search_text})
        or strpos(lower(concat_ws(' ', person.first_name, person.last_name)), lower({search_text})) > 0
    )
order by lower(coalesce(person.{code}, person.{natural_key}::text)) = lower({search_text}) desc,
    person.version desc, person.{natural_key}
