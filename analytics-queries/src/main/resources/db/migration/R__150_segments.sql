-- One row per segment and rented category. A customer's segment is the category with the highest z-score against all
-- customers' rentals. It is Mixed if no category is significant, and Occasional with fewer than five rentals.
drop function if exists analytics.segments;
create function analytics.segments(
    first_day date default null, last_day date default null, only_store bigint default null, level integer default 2
)
returns table (segment text, customers bigint, category text, rentals numeric, share_percent numeric)
language sql stable as $$
-- Integer keys and float8 replace names and numeric until the final select: the CTEs have a row per customer and category.
with bridge as materialized (
    select film_key, category, weight::float8, dense_rank() over (order by category)::integer as category_number
    from analytics.film_categories(level)
),

customer_categories as materialized (
    select customer.customer_id, bridge.category_number, sum(bridge.weight) as rentals
    from analytics.rentals(first_day, last_day, only_store) as rental
    inner join dw.dim_customer as customer using (customer_key)
    inner join bridge using (film_key)
    where customer_key <> 0
    group by customer.customer_id, bridge.category_number
),

category_baselines as (
    select category_number, sum(rentals) / sum(sum(rentals)) over () as rental_ratio from customer_categories group by category_number
),

customer_totals as materialized (
    select customer_id, round(sum(rentals)) as rentals from customer_categories group by customer_id
),

candidate_preferences as (
    select distinct on (customer_id) customer_id, category_number
    from customer_categories
    inner join customer_totals using (customer_id)
    inner join category_baselines using (category_number)
    where customer_totals.rentals >= 5
        and customer_categories.rentals >= 3
        and analytics.surprise(customer_categories.rentals, customer_totals.rentals, category_baselines.rental_ratio) >= 3
    order by customer_id, analytics.surprise(customer_categories.rentals, customer_totals.rentals, category_baselines.rental_ratio) desc, category_number
),

-- Up to 1% of customers prefer any given category by chance. A segment needs significantly more customers than that.
significant_preferences as (
    select customer_id, category_number
    from (select *, count(*) over (partition by category_number) as category_customer_count from candidate_preferences) as counted_candidates
    where analytics.surprise(category_customer_count, (select count(*) from customer_totals where rentals >= 5), 0.01) >= 3
),

customer_segments as materialized (
    select customer_id, coalesce(category_number, case when rentals >= 5 then 0 else -1 end) as segment_number
    from customer_totals
    left join significant_preferences using (customer_id)
),

labels as (
    select distinct category_number as number, category as name from bridge
    union all
    values (0, 'Mixed'), (-1, 'Occasional')
),

segment_categories as (
    select segment_number, category_number, sum(rentals)::numeric as rentals
    from customer_categories
    inner join customer_segments using (customer_id)
    group by segment_number, category_number
)

select
    segment.name,
    segment_sizes.customers,
    category.name,
    trim_scale(analytics.rounded_part(rentals, sum(rentals) over (order by segment_number, category_number))),
    analytics.percent(rentals, sum(rentals) over (partition by segment_number))
from segment_categories
inner join (select segment_number, count(*) as customers from customer_segments group by 1) as segment_sizes using (segment_number)
inner join labels as segment on segment.number = segment_number
inner join labels as category on category.number = category_number
order by segment_number <= 0, segment_sizes.customers desc, segment.name, rentals desc, category.name
$$;
comment on function analytics.segments is 'Customers grouped by preferred category, against the categories that they rent.';
