-- Customers, staff, stores and where they are. One row per change that a source reported.
create table staging.country (
    country_id bigint not null,
    country text,
    like etl.staging_template including all
);
comment on table staging.country is 'Changes of countries.';
comment on column staging.country.country_id is 'The source''s key.';
comment on column staging.country.country is 'Its name.';
call staging.make_log('country', 'country_id');

create table staging.city (
    city_id bigint not null,
    country_id bigint,
    city text,
    like etl.staging_template including all
);
comment on table staging.city is 'Changes of cities.';
comment on column staging.city.city_id is 'The source''s key.';
comment on column staging.city.country_id is 'The country that it lies in.';
comment on column staging.city.city is 'Its name.';
call staging.make_log('city', 'city_id');

create table staging.address (
    address_id bigint not null,
    city_id bigint,
    address text,
    address2 text,
    district text,
    postal_code text,
    phone text,
    like etl.staging_template including all
);
comment on table staging.address is 'Changes of addresses.';
comment on column staging.address.address_id is 'The source''s key.';
comment on column staging.address.city_id is 'The city that it lies in.';
comment on column staging.address.address is 'Street and number.';
comment on column staging.address.address2 is 'A second line.';
comment on column staging.address.district is 'State, province or district.';
comment on column staging.address.postal_code is 'The postal code.';
comment on column staging.address.phone is 'The phone number.';
call staging.make_log('address', 'address_id');

create table staging.customer (
    customer_id bigint not null,
    store_id bigint,
    address_id bigint,
    first_name text,
    last_name text,
    email text,
    membership_tier text,
    active boolean,
    activebool boolean,
    like etl.staging_template including all
);
comment on table staging.customer is 'Changes of customers.';
comment on column staging.customer.customer_id is 'The source''s key.';
comment on column staging.customer.store_id is 'The home store.';
comment on column staging.customer.address_id is 'Where the customer lives.';
comment on column staging.customer.first_name is 'Given name.';
comment on column staging.customer.last_name is 'Family name.';
comment on column staging.customer.email is 'E-mail address.';
comment on column staging.customer.membership_tier is 'The tier, in the source''s spelling.';
comment on column staging.customer.active is 'Whether the account is open.';
comment on column staging.customer.activebool is 'A second such flag, which PostgreSQL editions of Sakila have.';
call staging.make_log('customer', 'customer_id');

create table staging.staff (
    staff_id bigint not null,
    store_id bigint,
    first_name text,
    last_name text,
    active boolean,
    like etl.staging_template including all
);
comment on table staging.staff is 'Changes of employees.';
comment on column staging.staff.staff_id is 'The source''s key.';
comment on column staging.staff.store_id is 'Where the employee works.';
comment on column staging.staff.first_name is 'Given name.';
comment on column staging.staff.last_name is 'Family name.';
comment on column staging.staff.active is 'Whether still employed.';
call staging.make_log('staff', 'staff_id');

create table staging.store (
    store_id bigint not null,
    manager_staff_id bigint,
    address_id bigint,
    name text,
    region text,
    like etl.staging_template including all
);
comment on table staging.store is 'Changes of stores.';
comment on column staging.store.store_id is 'The source''s key.';
comment on column staging.store.manager_staff_id is 'Who manages it.';
comment on column staging.store.address_id is 'Where it is.';
comment on column staging.store.name is 'Its name.';
comment on column staging.store.region is 'The region that it belongs to.';
call staging.make_log('store', 'store_id');

-- To find the customers whom a change of place touches.
create index on staging.customer (address_id);
create index on staging.address (city_id);
