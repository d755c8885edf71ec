-- A source may have no staff, stores, copies, address table, category table or times of day.
alter table staging.rental
    alter inventory_id drop not null,
    alter customer_id drop not null,
    alter staff_id drop not null,
    add column film_id bigint,
    add column store_id bigint;
comment on column staging.rental.customer_id is 'Who rented it; null for a walk-in customer.';
comment on column staging.rental.film_id is 'The film, if the source has no copies.';
comment on column staging.rental.store_id is 'The store, if the source has no copies.';
-- Empty for a source with copies, whose loads then find no film or store to infer without a table scan.
create index on staging.rental (etl_batch_id) where film_id is not null or store_id is not null;

alter table staging.payment alter customer_id drop not null, alter staff_id drop not null;
comment on column staging.payment.customer_id is 'Who paid; null for a walk-in customer.';

alter table staging.inventory alter store_id drop not null;

alter table staging.customer
    add column full_name text,
    add column phone text,
    add column address text,
    add column address2 text,
    add column district text,
    add column postal_code text,
    add column city text,
    add column country text;
comment on column staging.customer.full_name is 'The name, if the source has it in one column.';
comment on column staging.customer.phone is 'The phone number, if the source has no address table.';
comment on column staging.customer.address is 'Street and number, if the source has no address table.';
comment on column staging.customer.address2 is 'A second line, if the source has no address table.';
comment on column staging.customer.district is 'State, province or district, if the source has no address table.';
comment on column staging.customer.postal_code is 'The postal code, if the source has no address table.';
comment on column staging.customer.city is 'The city''s name, if the source has no address table.';
comment on column staging.customer.country is 'The country''s name, if the source has no address table.';

alter table staging.staff add column full_name text;
comment on column staging.staff.full_name is 'The name, if the source has it in one column.';

alter table staging.film add column category text;
comment on column staging.film.category is 'The category''s name. It applies if the film has no row in film_category.';

-- PostgreSQL expands "*" when it creates a view, and a replacement may only append columns.
do $$
declare
    log record;
begin
    for log in
        select *
        from (
            values
            ('rental', '{film_id,store_id}'::text[]),
            ('customer', '{full_name,phone,address,address2,district,postal_code,city,country}'),
            ('staff', '{full_name}'),
            ('film', '{category}')
        ) as extended (name, new_columns)
    loop
        execute format($view$
            create or replace view staging.%1$I as
            select entry.*
            from staging.%2$I as entry
            where entry.etl_changed_at is not null
                and not exists (
                    select from etl.%3$I as superseded
                    where superseded.%4$I = entry.%4$I
                        and (superseded.etl_changed_at, superseded.etl_extract_id, superseded.etl_line)
                            >= (entry.etl_changed_at, entry.etl_extract_id, entry.etl_line)
                )
            $view$, log.name || '_latest', log.name, 'superseded_' || log.name, log.name || '_id');

        execute format($view$
            create or replace view staging.%1$I as
            select %4$s, %5$s
            from (
                select
                    entry.*,
                    case when etl_changed_at = first_value(etl_changed_at) over changes
                        then dw.beginning_of_time() else etl_changed_at
                    end as valid_from,
                    lead(etl_changed_at, 1, dw.end_of_time()) over changes as valid_to
                from staging.%2$I as entry
                where etl_changed_at is not null
                window changes as (
                    partition by %3$I order by etl_changed_at, etl_extract_id, etl_line rows unbounded preceding
                )
            ) as state
            where etl_changed_at < valid_to
            $view$,
            log.name || '_history', log.name, log.name || '_id',
            (
                select string_agg(quote_ident(attname), ', ' order by attnum)
                from pg_attribute where attrelid = ('staging.' || log.name || '_history')::regclass
            ),
            array_to_string(log.new_columns, ', '));

        -- A JSON extract lists every column of the model, so the next one would report these as new.
        update etl.extract
        set source_columns = source_columns || log.new_columns
        where table_name = log.name and source_types is null and (digest is null or place ~* '\.(nd)?jsonl?$');
    end loop;
end;
$$;

create function staging.extract_first_name(full_name text) returns text
language sql immutable parallel safe
return substring(full_name from '^([^,]+) [^ ,]+$');
comment on function staging.extract_first_name is 'The words before the last. Null for one word, or a name with a comma, whose order is unknown.';

create function staging.extract_last_name(full_name text) returns text
language sql immutable parallel safe
return coalesce(substring(full_name from '^[^,]+ ([^ ,]+)$'), full_name);
comment on function staging.extract_last_name is 'The rest of a name after extract_first_name, so that both parts display as written.';

create or replace view staging.clean_customer as
select
    customer_id,
    store_id,
    address_id,
    case when full_name is null then staging.clean_text(first_name)
        else staging.extract_first_name(staging.clean_text(full_name))
    end as first_name,
    case when full_name is null then staging.clean_text(last_name)
        else staging.extract_last_name(staging.clean_text(full_name))
    end as last_name,
    lower(staging.clean_text(email)) as email,
    staging.clean_code(membership_tier) as membership_tier,
    active is not false and activebool is not false as is_active,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to,
    staging.clean_digits(phone) as phone,
    staging.clean_text(address) as address,
    staging.clean_text(address2) as address2,
    staging.clean_text(district) as district,
    staging.clean_digits(postal_code) as postal_code,
    staging.clean_text(city) as city,
    staging.clean_text(country) as country
from staging.customer_history;

create or replace view staging.clean_staff as
select
    staff_id,
    store_id,
    case when full_name is null then staging.clean_text(first_name)
        else staging.extract_first_name(staging.clean_text(full_name))
    end as first_name,
    case when full_name is null then staging.clean_text(last_name)
        else staging.extract_last_name(staging.clean_text(full_name))
    end as last_name,
    active is not false as is_active,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.staff_history;

create function staging.derive_category_id(name text) returns bigint
language sql immutable parallel safe
return -1 - (hashtextextended(lower(staging.clean_text(name)), 0) & ((1::bigint << 60) - 1));
comment on function staging.derive_category_id is 'The id of a category that a film row names: a negative hash of the name, ignoring case. Null for a blank name.';

create or replace view staging.clean_category as
select
    category_id,
    parent_category_id,
    staging.clean_text(name) as name,
    etl_state = 'deleted' as is_deleted
from staging.category_latest
union all
(
    -- The first spelling of each name.
    select distinct on (1) staging.derive_category_id(category), null::bigint, staging.clean_text(category), false
    from staging.film
    where staging.clean_text(category) is not null
    order by 1, etl_extract_id, etl_line, film_id
);
comment on view staging.clean_category is 'Each category as it is now, cleansed, and each one that a film row has named.';

create or replace view staging.clean_film_category as
select film_id, category_id
from staging.film_category_latest
where etl_state <> 'deleted'
union all
select film_id, staging.derive_category_id(category)
from staging.film_latest as film
where staging.clean_text(category) is not null
    and not exists (select from staging.film_category_latest where film_id = film.film_id and etl_state <> 'deleted');
comment on column dw.dim_category.category_id is 'The source''s key, or a negative hash of the name if only film rows name the category.';

alter table dw.dim_time alter time_of_day drop not null, alter hour drop not null, alter minute drop not null;
insert into dw.dim_time (time_key, day_part) values (-1, 'unknown');
comment on table dw.dim_time is 'One row per minute of the day, and key -1 for a date without a time.';
comment on column dw.dim_time.time_key is 'The minute as hhmm; 0 is midnight, and -1 the unknown member.';

create or replace view staging.clean_rental as
select
    rental_id,
    inventory_id,
    customer_id,
    staff_id,
    rental_date as rented_at,
    return_date as returned_at,
    rental_price,
    etl_batch_id,
    staging.local_time(rental_date, etl_utc_offsets[1], (select is_timezone_set from etl.warehouse)) as rented_local,
    staging.local_time(return_date, etl_utc_offsets[2], (select is_timezone_set from etl.warehouse)) as returned_local,
    film_id,
    store_id,
    ('rental_date.time' = any(etl_absent_columns)) is true or etl_extract_id in (
        select extract_id from etl.extract where table_name = 'rental' and 'rental_date.time' = any(absent_columns)
    ) as is_time_absent
from staging.rental_latest
where etl_state <> 'deleted';

-- Earlier versions loaded a date without a time as midnight.
update etl.extract
set absent_columns = array_append(absent_columns, 'rental_date.time')
where 'rental_date.time' <> all(absent_columns) and extract_id in (
    select etl_extract_id
    from staging.rental
    inner join dw.fact_rental using (rental_id)
    group by etl_extract_id
    having count(*) >= 5 and bool_and(rental_time_key = 0)
);

update dw.fact_rental
set rental_time_key = -1
where rental_time_key = 0 and rental_id in (select rental_id from staging.clean_rental where is_time_absent);

comment on column dw.fact_rental.rental_time_key is 'The minute it went out; -1 if the source has only the date.';
comment on column dw.fact_rental.customer_key is 'The customer''s version at rented_at; 0 for a walk-in customer.';
comment on column dw.fact_rental.staff_key is 'The employee''s version at rented_at; 0 if the source has no staff.';
comment on column dw.fact_rental.copy_key is 'The copy''s version at rented_at; 0 if the source has no copies.';
comment on column dw.fact_rental.store_key is 'The rental''s own store, else its copy''s at rented_at; 0 if neither is known.';
comment on column dw.fact_rental.film_key is 'The copy''s film, else the rental''s own; 0 if neither is known.';
comment on column dw.fact_rental.film_rate_key is 'The film''s list price at rented_at; 0 if the film is unknown.';
