-- Thresholds and costs are stored in the warehouse, so that the CLI, the report and BI tools use the same values.
-- dvdw copies the analytics section of dvdw.yaml here.
create table if not exists analytics.chosen_setting (
    name text primary key,
    value numeric not null
);
comment on table analytics.chosen_setting is 'One row per setting that dvdw.yaml overrides.';
comment on column analytics.chosen_setting.name is 'Its key in the analytics section.';
comment on column analytics.chosen_setting.value is 'Its value.';

create or replace view analytics.settings as
select
    definition.name,
    coalesce(override.value, definition.default_value) as value,
    definition.default_value,
    definition.lowest,
    definition.highest,
    definition.meaning
from (
    values
    ('new_days', 30, 0, 3650, 'A customer is new for this many days after the first rental.'),
    ('active_days', 30, 0, 3650, 'A customer is active for this many days after a rental.'),
    ('dormant_days', 90, 1, 3650, 'After more days than this without a rental, a customer has churned.'),
    ('call_list_size', 200, 1, 100000, 'The maximum number of customers on the call list.'),
    ('least_risk_score', 6, 0, 100, 'The minimum risk score that puts a customer on the call list.'),
    ('decline_months', 12, 6, 60, 'The maximum number of complete months in which a category is tested for decline.'),
    ('change_days', 90, 14, 3650, 'Days compared before and after a move or a tier change.'),
    ('demand_days', 90, 7, 3650, 'Days of rentals from which a film''s demand at a store is taken.'),
    ('dead_days', 90, 1, 3650, 'A film that a store has not rented for this many days is dead stock there.'),
    ('markdown_percent', 70, 0, 100, 'The discount on the replacement cost of a copy that no store rents.'),
    ('payback_days', 120, 1, 3650, 'Days over which a transfer or a purchase must pay for itself.'),
    ('yearly_fade_percent', 15, 0, 100, 'The decay of an expected gain per year of a film''s age, to a minimum of 25%.'),
    ('loan_days', 7, 1, 3650, 'Days allowed for a rental if the film has no rental duration.'),
    ('moving_cost', 2.00, 0.00, 1000000.00, 'The cost of transferring one copy between stores.'),
    ('rentals_per_staff_hour', 12, 1, 1000, 'Rentals that one employee can serve in an hour.')
) as definition (name, default_value, lowest, highest, meaning)
left join analytics.chosen_setting as override using (name);
comment on view analytics.settings is 'One row per threshold or cost that the metrics use.';
comment on column analytics.settings.name is 'Its key in the analytics section of dvdw.yaml.';
comment on column analytics.settings.value is 'The effective value.';
comment on column analytics.settings.default_value is 'The value if dvdw.yaml does not set it.';
comment on column analytics.settings.lowest is 'The minimum value.';
comment on column analytics.settings.highest is 'The maximum value. Its scale is the maximum number of decimal places.';
comment on column analytics.settings.meaning is 'Its description.';

create or replace function analytics.setting(wanted text) returns numeric
language sql stable parallel safe as $$
select value from analytics.settings where name = wanted
$$;
comment on function analytics.setting is 'The effective value of one setting.';
