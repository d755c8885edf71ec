-- Formatting and arithmetic functions that many metrics use.
create or replace function analytics.label(name text, id bigint default null) returns text
language sql stable parallel safe as $$
select coalesce(nullif(name, ''), 'Unknown #' || dw.key_text(id), 'Unknown')
$$;
comment on function analytics.label is 'A display name, with a placeholder for an unknown or inferred member.';

create or replace function analytics.person(first_name text, last_name text, id bigint) returns text
language sql stable parallel safe as $$
select analytics.label(trim(coalesce(first_name, '') || ' ' || coalesce(last_name, '')), id)
$$;
comment on function analytics.person is 'A person''s display name.';

create or replace function analytics.ratio(part numeric, whole numeric, decimals integer default 2) returns numeric
language sql immutable parallel safe as $$
select round(part / nullif(whole, 0), decimals)
$$;
comment on function analytics.ratio is 'A rounded quotient, or null if the divisor is zero.';

create or replace function analytics.percent(part numeric, whole numeric) returns numeric
language sql immutable parallel safe as $$
select analytics.ratio(100 * part, whole, 1)
$$;
comment on function analytics.percent is 'A part as a percentage of a whole, to one decimal.';

-- Three thirds of 1.00, each rounded alone, make 0.99. Rounding the running total keeps the last cent.
create or replace function analytics.rounded_part(part numeric, running_total numeric) returns numeric
language sql immutable parallel safe as $$
select round(running_total, 2) - round(running_total - part, 2)
$$;
comment on function analytics.rounded_part is 'A part to two decimals, such that all parts still add up to their total.';

create or replace function analytics.surprise(hits float8, tries float8, chance float8) returns float8
language sql immutable parallel safe as $$
select (hits - tries * chance) / nullif(sqrt(greatest(tries * chance * (1 - chance), 0)), 0)
$$;
comment on function analytics.surprise is 'The z-score of a count under a binomial distribution.';

create or replace function analytics.change(now numeric, earlier numeric) returns numeric
language sql immutable parallel safe as $$
select analytics.percent(now - earlier, abs(earlier))
$$;
comment on function analytics.change is 'The change from an earlier value, in percent.';
