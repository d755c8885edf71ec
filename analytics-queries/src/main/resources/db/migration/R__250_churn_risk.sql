-- One row per customer to call: an active account with at least one significant signal. language is en or zh.
drop function if exists analytics.churn_risk;
create function analytics.churn_risk(as_of date default null, only_store bigint default null, language text default 'en')
returns table (
    customer_id bigint, customer text, store text, score numeric, days_away integer,
    revenue_at_stake numeric, film_to_offer text, reasons text
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
    list_size integer := analytics.setting('call_list_size');
    min_score float8 := analytics.setting('least_risk_score');
    is_chinese boolean := language = 'zh';
begin
return query
with scored_customers as (
    select
        *,
        analytics.churn_score(gap_signal, basket_signal, drift_signal) as score,
        recent_gap >= 1.5 * usual_gap as has_longer_gaps,
        basket_signal >= 1.5 as has_smaller_baskets,
        drift_signal >= 1.5 and recent_new_share < usual_new_share as has_fewer_new_films
    from analytics.churn_signals(today, only_store)
),

call_list as materialized (
    select scored_customers.*, customer.first_name, customer.last_name, customer.store_id
    from scored_customers
    inner join analytics.customers_on(today, null) as customer using (customer_id)
    where (has_longer_gaps or has_smaller_baskets or has_fewer_new_films)
        and score >= min_score
        and customer.is_active is not false
        and not customer.is_deleted
    order by score desc, customer_id
    limit list_size
),

rented_films as materialized (
    select version.customer_id, film.film_id, film.category, count(*) as rentals
    from call_list
    inner join dw.dim_customer as version using (customer_id)
    inner join analytics.rentals(null, today, null) using (customer_key)
    inner join dw.dim_film as film using (film_key)
    group by version.customer_id, film.film_key
),

annual_revenue as (
    select version.customer_id, sum(revenue) as revenue
    from call_list
    inner join dw.dim_customer as version using (customer_id)
    inner join analytics.payments(today - 364, today, null) using (customer_key)
    group by version.customer_id
),

top_categories as (
    select distinct on (customer_id) customer_id, category
    from rented_films
    where category is not null
    group by customer_id, category
    order by customer_id, sum(rentals) desc, category
),

recent_film_rentals as materialized (
    select film.film_id, film.title, film.category, recent.rentals
    from (select film_key, count(*) as rentals from analytics.rentals(today - 89, today, null) group by film_key) as recent
    inner join dw.dim_film as film using (film_key)
),

stocked_films as materialized (
    select distinct store_id, film_id from analytics.discs_on(today) where status not in ('lost', 'damaged')
    union all
    select null, film_id from recent_film_rentals where not (select analytics.has_data('copies'))
),

-- The film with the most recent rentals that the home store stocks and the customer has not rented, preferably from
-- the customer's top category. Without stores, any film in stock qualifies, and without copies any recent one.
offers as (
    select distinct on (call_list.customer_id) call_list.customer_id, analytics.label(recent_film_rentals.title, film_id) as title
    from call_list
    left join top_categories using (customer_id)
    -- Unlike "is not distinct from", a comparison of arrays treats nulls as equal and still allows a hash join.
    inner join stocked_films on array[stocked_films.store_id] = array[
        case when exists (select from stocked_films where store_id is not null) then call_list.store_id end
    ]
    inner join recent_film_rentals using (film_id)
    where not exists (select from rented_films where rented_films.customer_id = call_list.customer_id and rented_films.film_id = stocked_films.film_id)
    order by call_list.customer_id, (recent_film_rentals.category = top_categories.category) is true desc, recent_film_rentals.rentals desc, film_id
)

select
    call_list.customer_id,
    analytics.person(first_name, last_name, call_list.customer_id),
    analytics.store_label(store.name, call_list.store_id),
    round(score::numeric, 1),
    days_away,
    coalesce(annual_revenue.revenue, 0.00),
    offers.title,
    concat_ws(
        case when is_chinese then '；' else '; ' end,
        case when has_longer_gaps then format(
            case when is_chinese then '到店间隔从 %s 天拉长到 %s 天' else 'gaps grew from %s to %s days' end,
            round(usual_gap), round(recent_gap)
        ) end,
        case when has_smaller_baskets then format(
            case when is_chinese then '每次租片从 %s 部减到 %s 部' else 'basket shrank from %s to %s films' end,
            round(usual_basket::numeric, 1), round(recent_basket::numeric, 1)
        ) end,
        case when has_fewer_new_films then format(
            case when is_chinese then '新片占比从 %s%% 降到 %s%%' else 'new films fell from %s%% to %s%% of rentals' end,
            round(100 * usual_new_share), round(100 * recent_new_share)
        ) end
    )
from call_list
left join annual_revenue using (customer_id)
left join offers using (customer_id)
left join dw.dim_store as store on store.store_id = call_list.store_id
order by call_list.score desc, call_list.customer_id;
end
$$;
comment on function analytics.churn_risk is 'The customers at risk of churn, highest score first.';
