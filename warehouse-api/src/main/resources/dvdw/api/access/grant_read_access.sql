-- Grants read access to the star schema and the metrics, including the tables that a later release adds.
-- The schemas staging and etl are excluded: they contain raw source rows and unpublished batches.
grant connect on database {database} to {role};
grant usage on schema dw, analytics to {role};
grant select on all tables in schema dw, analytics to {role};
alter default privileges in schema dw, analytics grant select on tables to {role}
