-- Gives a copy of Sakila the simulator's further columns, empty, so that one job reads both.
alter table rental add rental_price numeric(6, 2);
alter table payment add payment_method text, add payment_type text, add last_update timestamp;
alter table inventory add status text, add acquired_date timestamp;
alter table customer add membership_tier text;
