-- A source of customers alone, ten to an address, who signed up over four years.
create table country as select 1 as country_id, 'Country' as country;
create table city as select id as city_id, 'City ' || id as city, 1 as country_id from generate_series(1, 1000) as id;

create table address as
select
    id as address_id,
    id || ' High Street' as address,
    id % 1000 + 1 as city_id,
    '555 ' || id as phone,
    timestamp '2020-01-01' as last_update
from generate_series(1, :customers / 10) as id;

create table customer as
select
    id as customer_id,
    id % 500 + 1 as store_id,
    'First' || id % 5000 as first_name,
    'Last' || id % 70001 as last_name,
    'customer' || id || '@example.org' as email,
    (id - 1) / 10 + 1 as address_id,
    true as active,
    'basic' as membership_tier,
    timestamp '2020-01-01' + interval '4 years' * id / :customers as last_update
from generate_series(1, :customers) as id;

alter table address add primary key (address_id);
alter table customer add primary key (customer_id);
vacuum (freeze, analyze);
