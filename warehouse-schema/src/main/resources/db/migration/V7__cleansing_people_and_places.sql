-- Cleansing is a view, so staging keeps what was sent and a better rule needs only a rebuild.
-- One row per state of a source row, in force from valid_from up to but not including valid_to.
create function staging.clean_text(raw text) returns text
language sql immutable parallel safe
return nullif(
    btrim(
        -- Normalising is slow, and plain ASCII needs none.
        case when octet_length(raw) = char_length(raw) then raw else normalize(raw) end,
        U&' \0009\000A\000D\00A0\3000'),
    '');
comment on function staging.clean_text is 'Trims spaces, also non-breaking and ideographic ones, and gives accents one encoding (NFC). Blank becomes null.';

create function staging.clean_digits(raw text) returns text
language sql immutable parallel safe
return case when raw like '%.0' then regexp_replace(staging.clean_text(raw), '^(\d+)\.0$', '\1') else staging.clean_text(raw) end;
comment on function staging.clean_digits is 'For a phone or postal code, which a data frame may have saved as 35200.0.';

create function staging.clean_code(raw text) returns text
language sql immutable parallel safe
return replace(replace(lower(staging.clean_text(raw)), '_', ' '), '-', ' ');
comment on function staging.clean_code is 'One spelling for a code: LATE_FEE and Late-Fee become "late fee".';

create view staging.clean_country as
select country_id, staging.clean_text(country) as country, valid_from, valid_to
from staging.country_history;
comment on view staging.clean_country is 'Each state of each country, cleansed.';

create view staging.clean_city as
select city_id, country_id, staging.clean_text(city) as city, valid_from, valid_to
from staging.city_history;
comment on view staging.clean_city is 'Each state of each city, cleansed.';

create view staging.clean_address as
select
    address_id,
    city_id,
    staging.clean_text(address) as address,
    staging.clean_text(address2) as address2,
    staging.clean_text(district) as district,
    staging.clean_digits(postal_code) as postal_code,
    staging.clean_digits(phone) as phone,
    valid_from,
    valid_to
from staging.address_history;
comment on view staging.clean_address is 'Each state of each address, cleansed.';

-- Every history covers all time, so joining on overlap cuts an address's history wherever its city or country changed.
create view staging.located_address as
select
    address.address_id,
    address.address,
    address.address2,
    address.district,
    address.postal_code,
    address.phone,
    city.city,
    country.country,
    greatest(address.valid_from, city.valid_from, country.valid_from) as valid_from,
    least(address.valid_to, city.valid_to, country.valid_to) as valid_to
from staging.clean_address as address
left join staging.clean_city as city
    on city.city_id = address.city_id
    and (city.valid_from, city.valid_to) overlaps (address.valid_from, address.valid_to)
left join staging.clean_country as country
    on country.country_id = city.country_id
    and (country.valid_from, country.valid_to)
        overlaps (greatest(address.valid_from, city.valid_from), least(address.valid_to, city.valid_to));
comment on view staging.located_address is 'Each state of each address, with the city and country of that time.';

create view staging.clean_customer as
select
    customer_id,
    store_id,
    address_id,
    staging.clean_text(first_name) as first_name,
    staging.clean_text(last_name) as last_name,
    lower(staging.clean_text(email)) as email,
    staging.clean_code(membership_tier) as membership_tier,
    active is not false and activebool is not false as is_active,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.customer_history;
comment on view staging.clean_customer is 'Each state of each customer, cleansed. Either flag can make one inactive.';

create view staging.clean_staff as
select
    staff_id,
    store_id,
    staging.clean_text(first_name) as first_name,
    staging.clean_text(last_name) as last_name,
    active is not false as is_active,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.staff_history;
comment on view staging.clean_staff is 'Each state of each employee, cleansed.';

create view staging.clean_store as
select
    store_id,
    manager_staff_id,
    address_id,
    coalesce(staging.clean_text(name), 'Store ' || store_id) as name,
    staging.clean_text(region) as region,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.store_history;
comment on view staging.clean_store is 'Each state of each store, cleansed.';
