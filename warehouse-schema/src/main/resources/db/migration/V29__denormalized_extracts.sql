-- A transaction sheet repeats its members. The change log keeps these observations, and the changes derived from them.
alter table etl.extract add column is_denormalized boolean not null default false;
comment on column etl.extract.is_denormalized is 'Whether its rows are observations of members in the rows of a fact. In the change log, an observation has no etl_changed_at, and its etl_checksum identifies its source row. The changes derived from observations have no etl_checksum.';
