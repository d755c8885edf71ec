-- Runs before a lab's setup. A student may read what the setup creates in the schema lab, and whatever else it grants.
create schema lab;
grant usage on schema lab, dw to student;
alter default privileges in schema lab grant select on tables to student;
