-- The most rented film is put into three categories, two of them under one top level.
create table backstage.top_film as
select film_key from dw.fact_rental group by film_key order by count(*) desc, film_key limit 1;

delete from dw.bridge_film_category where film_key in (table backstage.top_film);

with category as (
    select category_key, category_l1, count(*) over (partition by category_l1) as sibling_count
    from dw.dim_category
    where category_key <> 0
),

selected_category as (
    (select category_key from category order by sibling_count desc, category_l1, category_key limit 2)
    union all
    (select category_key from category order by sibling_count, category_l1 desc, category_key limit 1)
)

insert into dw.bridge_film_category
select film_key, category_key, dw.equal_share(row_number() over (order by category_key), 3)
from backstage.top_film
cross join selected_category;

grant select on dw.fact_rental, dw.bridge_film_category, dw.dim_category, dw.dim_film to student;
