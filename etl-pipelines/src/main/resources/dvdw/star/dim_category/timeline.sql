-- One row per category, with the first three names on its path from the root.
with recursive ancestry as (
    select category_id, parent_category_id, array[category_id] as visited, array[name] as path
    from staging.clean_category

    union all

    select ancestry.category_id, parent.parent_category_id, visited || parent.category_id, parent.name || path
    from ancestry
    inner join staging.clean_category as parent on parent.category_id = ancestry.parent_category_id
    -- A source can contain a cycle. The recursion stops before it repeats a category.
    where parent.category_id <> all(ancestry.visited)
),

full_path as (
    select distinct on (category_id) category_id, path
    from ancestry
    order by category_id, cardinality(path) desc
)

select
    category.category_id,
    category.is_deleted,
    category.name,
    path[1] as category_l1,
    coalesce(path[2], path[1]) as category_l2,
    coalesce(path[3], path[2], path[1]) as category_l3
from staging.clean_category as category
inner join full_path using (category_id)
